const crypto = require('crypto');
const { once } = require('events');
const net = require('net');
const { duplexPair } = require('stream');
const tls = require('tls');
const identity = require('./fixtures/issue')('a.test');

const trust = { ca: identity.cert, servername: 'a.test' };
const collect = async (socket) => Buffer.concat(await socket.toArray());

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address().port;
}

async function echoesWhatWasWrittenBeforeTheHandshake() {
  const server = tls.createServer({ ...identity, allowHalfOpen: true }, (socket) => socket.pipe(socket));
  const data = crypto.randomBytes(3 << 20);
  const client = tls.connect(await portOf(server), '127.0.0.1', trust).end(data);
  console.log('echo', data.equals(await collect(client)), client.bytesRead, client.bytesWritten);
}

async function upgradesAPlainConnection() {
  const server = net.createServer((plain) =>
    plain.once('data', () => {
      plain.write('go ahead');
      const secure = new tls.TLSSocket(plain, { isServer: true, secureContext: tls.createSecureContext(identity) });
      secure.once('data', (data) => secure.end(`secret ${data}`));
    }),
  );
  const socket = net.connect(await portOf(server), '127.0.0.1');
  socket.write('STARTTLS');
  console.log(`${await once(socket, 'data')}`);
  const client = tls.connect({ socket, ...trust }, () => client.write('word'));
  const closed = once(socket, 'close');
  console.log(`${await collect(client)}`, client.authorized, await closed);
}

async function runsOverAnyDuplex() {
  const [near, far] = duplexPair();
  tls.createServer(identity, (socket) => socket.end('over memory')).emit('connection', far);
  console.log(`${await collect(tls.connect({ socket: near, ...trust }))}`);
}

async function failsAgainst(label, answer) {
  const server = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(answer)));
  const [error] = await once(tls.connect(await portOf(server), '127.0.0.1', trust), 'error');
  console.log(label, error.code);
}

async function dropsASilentClient() {
  const server = tls.createServer({ ...identity, handshakeTimeout: 1 });
  const client = net.connect(await portOf(server), '127.0.0.1');
  const [error] = await once(server, 'tlsClientError');
  console.log(error.code);
  client.destroy();
}

echoesWhatWasWrittenBeforeTheHandshake()
  .then(upgradesAPlainConnection)
  .then(runsOverAnyDuplex)
  .then(() => failsAgainst('plain text', 'HTTP/1.1 400 Bad Request\r\n\r\n'))
  .then(() => failsAgainst('hang-up', ''))
  .then(dropsASilentClient);
