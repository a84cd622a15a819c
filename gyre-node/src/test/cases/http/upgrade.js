// An upgrade or a CONNECT hands the socket over, with the bytes that came behind the head.
const http = require('node:http');
const { once } = require('node:events');
const { listen, talk, textOf } = require('./fixtures/wire');

const UPGRADE = 'Connection: Upgrade\r\nUpgrade: echo\r\n\r\n';
const server = http.createServer(async (req, res) => res.end(`plain ${await textOf(req)}`));
const echoAfter = (status) => (req, socket, head) => {
  socket.write(`HTTP/1.1 ${status}\r\n${UPGRADE}${req.url} ${head}`);
  if (head.length > 0) socket.end();
  else socket.pipe(socket);
};

(async () => {
  const target = await listen(server);
  console.log('unwanted', await talk(target, `GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n${UPGRADE}`));
  console.log('no tunnel', await talk(target, 'CONNECT a:1 HTTP/1.1\r\n\r\n'));
  server.on('upgrade', echoAfter('101 Switching')).on('connect', echoAfter('200 OK'));
  console.log('early bytes', await talk(target, `GET /a HTTP/1.1\r\n${UPGRADE}early`));
  for (const [event, options] of [
    ['upgrade', { path: '/b', headers: { connection: 'upgrade', upgrade: 'echo' } }],
    ['connect', { path: 'a:1', method: 'CONNECT' }],
  ]) {
    const [res, socket, head] = await once(http.get({ ...target, ...options }), event);
    console.log(event, res.statusCode, head + (await textOf(socket.end('ping'))), http.globalAgent.totalSocketCount);
  }
  server.close();
})();
