// Each limit that Gyre shares with Node, at its value and one past it.
const { spawnSync } = require('node:child_process');
const { scryptSync } = require('node:crypto');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const zlib = require('node:zlib');

async function around(name, limit, attempt) {
  for (const size of [limit, limit + 1]) {
    console.log(name, size, await (async () => attempt(size))().catch((error) => error.code ?? error.name));
  }
}

const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => {
  const [, route, count] = request.url.split('/');
  if (route === 'redirect' && count > 0) return response.writeHead(302, { location: count - 1 }).end();
  if (route === 'codings') {
    const codings = Array(Number(count)).fill('gzip');
    const body = codings.reduce((bytes) => zlib.gzipSync(bytes), 'unpacked');
    return response.writeHead(200, { 'content-encoding': codings.join() }).end(body);
  }
  return request.resume().on('end', () => response.end(`${Object.keys(request.headers).length} headers`));
});

async function send(text) {
  const socket = net.connect(server.address().port, '127.0.0.1').setEncoding('latin1');
  socket.end(text);
  const reply = (await socket.toArray()).join('');
  return `${reply.split(' ')[1]} ${reply.split('\r\n\r\n')[1]}`;
}

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const get = async (path) => (await fetch(`http://127.0.0.1:${server.address().port}${path}`)).text();
  process.removeAllListeners('warning');

  await around('delay', 2 ** 31 - 1, (delay) => setTimeout(() => {}, delay).unref()._idleTimeout);
  // The path, names and values count.
  await around('head', 16_383, (size) => send(`GET / HTTP/1.0\r\nA: ${'a'.repeat(size - 2)}\r\n\r\n`));
  await around('headers', 1000, (count) =>
    send(`GET / HTTP/1.0\r\n${Array.from({ length: count }, (_, i) => `h${i}: v\r\n`).join('')}\r\n`),
  );
  const extended = (text) =>
    send(`POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1;${text}\r\nx\r\n0\r\n\r\n`);
  await around('extensions', 16_384, (size) => extended('e'.repeat(size)));
  await around('extension values', 16_384, (size) => extended(`a=b;c="${';'.repeat(size - 5)}"`));
  await around('redirects', 20, async (count) => typeof (await get(`/redirect/${count}`)));
  await around('codings', 5, (count) => get(`/codings/${count}`));
  await around('child output', 2 ** 20, (size) => spawnSync('head', ['-c', size, '/dev/zero']).error?.code);
  await around('inflated', 100, (size) => {
    return zlib.inflateSync(zlib.deflateSync(Buffer.alloc(size)), { maxOutputLength: 100 }).length;
  });
  await around('scrypt, log N', 14, (bits) => scryptSync('a', 'b', 1, { N: 2 ** bits }).length);
  server.close();
  server.closeAllConnections();
}

main();
