// The global WebSocket, against a server that writes its frames by hand.
const http = require('node:http');
const { createHash } = require('node:crypto');
const { listen } = require('./fixtures/wire');

const frame = (first, payload) => {
  const bytes = Buffer.from(payload);
  const length = bytes.length < 126 ? [bytes.length] : [126, bytes.length >> 8, bytes.length & 0xff];
  return Buffer.concat([Buffer.from([first, ...length]), bytes]);
};

/** Sends the client's short frames back, unmasked. A pong comes back as text, so that the client can show it. */
function echo(socket, bytes) {
  for (let at = 0; at < bytes.length; at += 6 + (bytes[at + 1] & 0x7f)) {
    const payload = bytes.subarray(at + 6, at + 6 + (bytes[at + 1] & 0x7f)).map((byte, i) => byte ^ bytes[at + 2 + (i % 4)]);
    socket.write(frame(bytes[at] === 0x8a ? 0x81 : bytes[at], payload));
    if (bytes[at] === 0x88) socket.end();
  }
}

const openings = {
  '/echo': [],
  '/pieces': [frame(0x01, [0xe4, 0xbd]), frame(0x89, 'ping'), frame(0x80, [0xa0]), frame(0x82, Buffer.alloc(300))],
  '/goodbye': [frame(0x88, [0x0f, 0xa1, 0x6f, 0x6b])],
  '/bad-text': [frame(0x81, [0xff])],
  '/bad-opcode': [frame(0x83, '')],
};

const server = http.createServer().on('upgrade', (req, socket) => {
  socket.on('error', () => {}).on('end', () => socket.end());
  if (req.url === '/refused') return socket.resume().end('HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n');
  const key = req.url === '/bad-key' ? '' : req.headers['sec-websocket-key'];
  const accept = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
  const head = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\nSec-WebSocket-Protocol: b`;
  socket.write(Buffer.concat([Buffer.from(`HTTP/1.1 101 Go\r\n${head}\r\n\r\n`), ...(openings[req.url] ?? [])]));
  socket.on('data', (bytes) => socket.writable && echo(socket, bytes));
});

(async () => {
  const { port } = await listen(server);
  for (const path of [...Object.keys(openings), '/bad-key', '/refused']) {
    const socket = new WebSocket(`http://127.0.0.1:${port}${path}`, ['a', 'b']);
    const log = [path];
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      log.push(`open ${socket.protocol}`);
      if (path === '/echo') for (const data of ['你好', new Uint16Array(2), new Blob(['abc'])]) socket.send(data);
    };
    socket.onmessage = ({ data }) => {
      if (log.push(data.byteLength ?? data) === 5) socket.close(3000, '再见');
    };
    socket.onerror = () => log.push('error');
    const { code, reason, wasClean } = await new Promise((resolve) => (socket.onclose = resolve));
    console.log(...log, code, reason, wasClean, socket.readyState);
  }
  for (const args of [['ftp://a.test'], ['ws://a.test/#a'], ['ws://a.test', ['a', 'A']]]) {
    try {
      new WebSocket(...args);
    } catch (error) {
      console.log(error.name, error.message);
    }
  }
  server.close();
})();
