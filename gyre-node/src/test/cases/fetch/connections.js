// Bytes that nobody asked for are never the next reply, and an abort spoils whatever is still unread.
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { text } = require('node:stream/consumers');

const reply = (body) => `HTTP/1.1 200 OK\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
const outcome = (promise) => promise.then(JSON.stringify, (error) => `rejected ${error.name ?? error}`);

async function serve(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close() && sockets.forEach((socket) => socket.destroy());
  return { url: `http://127.0.0.1:${server.address().port}`, sockets, stop };
}

/** Whatever was written on loopback before this has been read after it. */
async function roundTrip() {
  const { url, stop } = await serve(net.createServer((socket) => socket.end('x')));
  await text(net.connect(new URL(url).port, '127.0.0.1'));
  stop();
}

async function strayBytes(label, withBody, whileIdle) {
  const { url, sockets, stop } = await serve(
    net.createServer((socket) => {
      socket.on('data', (head) => socket.write(head.includes('/first') ? reply('first') + withBody : reply('second')));
    }),
  );
  const get = (path) => outcome(fetch(url + path).then((response) => response.text()));
  const first = await get('/first');
  await roundTrip();
  if (whileIdle) sockets[0].write(whileIdle);
  await roundTrip();
  console.log(`${label}: ${first}, ${await get('/second')}, connections ${sockets.length}`);
  stop();
}

async function aborts() {
  const { url, stop } = await serve(http.createServer((request, response) => response.end('small body')));
  async function afterAbort(label, read, init) {
    const controller = new AbortController();
    const response = await fetch(url, { signal: controller.signal, ...init });
    await roundTrip();
    console.log(`${label}: ${await outcome(read(response, (reason) => controller.abort(reason)))}`);
  }
  await afterAbort('text', (response, abort) => (abort(), response.text()));
  await afterAbort('own reason', (response, abort) => (abort('enough'), response.arrayBuffer()));
  await afterAbort('reader', (response, abort) => (abort(), response.body.getReader().read()));
  await afterAbort('reader taken before', (response, abort) => {
    const reader = response.body.getReader();
    abort();
    return reader.read();
  });
  await afterAbort('no body', (response, abort) => (abort(), response.text()), { method: 'HEAD' });
  await afterAbort('read before', (response, abort) => response.text().finally(abort));
  await afterAbort('cancel', (response) => response.body.cancel().then(() => response.bodyUsed));
  await afterAbort('cancel, text', (response) => response.body.cancel().then(() => response.text()));

  const body = new ReadableStream({ cancel: (reason) => console.log('upload cancelled:', reason) });
  await outcome(fetch(url, { method: 'POST', body, duplex: 'half', signal: AbortSignal.abort('early') }));
  for (const length of ['x', '9']) {
    const init = { method: 'POST', body: new Blob(['abc']).stream(), duplex: 'half' };
    const server = await serve(http.createServer((request, response) => request.resume().on('end', () => response.end())));
    console.log(`Content-Length ${length}:`, await outcome(fetch(server.url, { ...init, headers: { 'content-length': length } })));
    server.stop();
  }
  stop();
}

async function main() {
  await strayBytes('nothing', '');
  await strayBytes('a reply with the body', reply('stray'));
  await strayBytes('junk with the body', 'junk');
  await strayBytes('a reply while idle', '', reply('stray'));
  await strayBytes('half a reply while idle', '', 'HTTP/1.1 200 OK\r\nX: ');
  await aborts();
}

main();
