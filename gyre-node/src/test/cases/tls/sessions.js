// What can follow a first handshake: another one, a resumption, and a reply after the peer's end.
const { constants } = require('crypto');
const { once } = require('events');
const tls = require('tls');
const issue = require('./fixtures/issue');

const own = issue('a.test');
const member = issue('member');
const OLD = { maxVersion: 'TLSv1.2' };
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));
const renegotiate = (socket, options = {}) => new Promise((resolve) => socket.renegotiate(options, resolve));

async function withServer(options, use) {
  const server = tls.createServer({ ...own, ...options }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await use(async (more, prepare) => {
    const client = tls.connect({ port: server.address().port, host: '127.0.0.1', servername: 'a.test', ca: own.cert, ...more });
    prepare?.(client);
    const [[socket]] = await Promise.all([once(server, 'secureConnection'), once(client, 'secureConnect')]);
    return [client, socket];
  });
  server.close();
}

async function renegotiateUntilRefused(label, prepare) {
  await withServer(OLD, async (connect) => {
    const [client, socket] = await connect();
    prepare(socket.resume());
    let count = 0;
    const again = () => client.renegotiate({}, () => ++count < 9 && setImmediate(again));
    client.on('error', () => {}).resume();
    again();
    const [error] = await once(socket, 'error');
    console.log(`${label}: ${error.code} after ${count}`);
    client.destroy();
    socket.destroy();
  });
}

async function askLate(label, identity) {
  await withServer({ ...OLD, ca: member.cert, secureOptions: constants.SSL_OP_NO_TICKET }, async (connect) => {
    const [client, socket] = await connect(identity);
    client.on('error', () => {}).resume();
    await renegotiate(socket.resume(), { requestCert: true, rejectUnauthorized: true });
    console.log(`${label}: authorized ${socket.authorized}, destroyed ${socket.destroyed}`);
    client.destroy();
    socket.destroy();
  });
}

async function resume(label, options) {
  await withServer(options, async (connect) => {
    const seen = [];
    let session;
    for (const offers of [false, true, false]) {
      let next;
      const [client, socket] = await connect({ session: offers ? session : undefined }, (made) => made.once('session', (data) => (next = data)));
      seen.push(`${client.isSessionReused()}/${socket.isSessionReused()}`);
      socket.end('bye').resume();
      await closed(client.resume());
      session = next;
    }
    console.log(`${label}: ${seen.join(' ')}`);
  });
}

async function replyLate(label, order) {
  await withServer({ ...OLD, allowHalfOpen: true }, async (connect) => {
    const [asker, replier] = order(await connect({ allowHalfOpen: true }));
    let length = 0;
    asker.on('data', (chunk) => (length += chunk.length)).end('question');
    replier.resume().on('end', () => setImmediate(() => replier.end(Buffer.alloc(300_000))));
    await Promise.all([closed(asker), closed(replier)]);
    console.log(`${label}: ${length}`);
  });
}

(async () => {
  await renegotiateUntilRefused('limit', () => {});
  await renegotiateUntilRefused('disabled', (socket) => socket.disableRenegotiation());
  await askLate('member', member);
  await askLate('stranger', issue('member'));
  await withServer({}, async (connect) => {
    const [client, socket] = await connect();
    console.log((await renegotiate(client)).code);
    client.destroy();
    socket.on('error', () => {}).destroy();
  });

  await resume('TLS 1.3', {});
  await resume('TLS 1.2', OLD);
  await resume('no tickets', { secureOptions: constants.SSL_OP_NO_TICKET });

  await replyLate('the server replies', (pair) => pair);
  await replyLate('the client replies', (pair) => pair.reverse());
})();
