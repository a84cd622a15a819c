// Whose store a callback sees when an object is made in one context and used in another.
const { AsyncLocalStorage } = require('node:async_hooks');
const dgram = require('node:dgram');
const { once } = require('node:events');
const net = require('node:net');
const { PassThrough, pipeline } = require('node:stream');
const tls = require('node:tls');
const zlib = require('node:zlib');
const issue = require('../tls/fixtures/issue');

const storage = new AsyncLocalStorage();
const made = (make) => storage.run('maker', make);
const used = (use) => storage.run('user', use);

/** `start` is given the callback to look at. */
async function check(label, start) {
  const store = await new Promise((resolve) => start(() => resolve(storage.getStore())));
  console.log(`${label}: ${store}`);
}

async function main() {
  await check('a fired timer, refreshed', (done) => {
    let isFirst = true;
    const timer = made(() =>
      setTimeout(() => {
        if (!isFirst) return done();
        isFirst = false;
        setImmediate(() => used(() => timer.refresh()));
      }),
    );
  });
  await check('a waiting timer, refreshed', (done) => {
    const timer = made(() => setTimeout(done));
    used(() => timer.refresh());
  });
  await check('zlib data', (done) => {
    const gzip = made(() => zlib.createGzip()).on('data', done);
    used(() => gzip.end('text'));
  });
  await check('pipeline', (done) => {
    const source = new PassThrough();
    made(() => pipeline(source, new PassThrough().resume(), done));
    used(() => source.end());
  });
  const udp = made(() => dgram.createSocket('udp4'));
  await check('datagram', (done) => {
    udp.on('message', done);
    used(() => udp.bind(0, '127.0.0.1', () => udp.send('x', udp.address().port, '127.0.0.1')));
  });
  udp.close();

  const { key, cert } = issue('localhost');
  const server = tls.createServer({ key, cert }, (socket) => socket.on('error', () => {}).pipe(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const place = { port: server.address().port, host: '127.0.0.1', servername: 'localhost', ca: cert };
  await check('close of a socket', (done) => {
    const socket = made(() => net.connect(place, () => used(() => socket.destroy()))).on('close', done);
  });
  await check('TLS write during the handshake', (done) => {
    const socket = made(() => tls.connect(place, () => used(() => socket.end('x', done)))).resume();
  });
  await check('TLS over an older socket', (done) => {
    const socket = made(() => net.connect(place, () => used(() => tls.connect({ ...place, socket }).end('x').on('data', done))));
  });
  server.close();
}

main();
