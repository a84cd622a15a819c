// With allowHalfOpen a TLS server can still reply after the client has ended its side, in TLS 1.2 as in TLS 1.3.
const tls = require('node:tls');
const { once } = require('node:events');
const { key, cert } = require('./fixtures/certificates.cjs').make('server');
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

async function check(maxVersion) {
  let heard = '', reply = '', errors = 0;
  const server = tls.createServer({ key, cert, maxVersion, allowHalfOpen: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = tls.connect({ host: '127.0.0.1', port: server.address().port, servername: 'localhost', ca: cert, allowHalfOpen: true });
  client.on('secureConnect', () => client.end('question')).on('data', (chunk) => (reply += chunk)).on('error', () => errors++);
  const [socket] = await once(server, 'secureConnection');
  socket.on('data', (chunk) => (heard += chunk)).on('error', () => errors++);
  socket.on('end', () => setImmediate(() => socket.end('answer')));
  await Promise.all([closed(client), closed(socket)]);
  server.close();
  console.log(`${maxVersion}: server heard "${heard}", client heard "${reply}", ${errors ? 'an error' : 'no error'}`);
}
check('TLSv1.3').then(() => check('TLSv1.2'));
