// fetch() against servers on loopback: what it sends, redirects, decompression, streaming and failures.
const http = require('node:http');
const zlib = require('node:zlib');
const { createHash } = require('node:crypto');
const { listen, textOf } = require('../http/fixtures/wire');

const packers = {
  gzip: zlib.gzipSync,
  deflate: zlib.deflateSync,
  Deflate: zlib.deflateRawSync,
  br: zlib.brotliCompressSync,
  'deflate, gzip': (text) => zlib.gzipSync(zlib.deflateSync(text)),
  unknown: (text) => text,
  'x-gzip': () => 'not gzip',
};

async function handle(req, res) {
  const [, route, argument, more] = req.url.split('/').map(decodeURIComponent);
  if (route === 'redirect') return res.writeHead(Number(argument), { location: more }).end('moved');
  if (route === 'loop') return res.writeHead(302, { location: '/loop' }).end();
  if (route === 'packed') return res.writeHead(200, { 'content-encoding': argument }).end(packers[argument]('你好'));
  if (route === 'large') return res.end(Buffer.alloc(1 << 20, 'a'));
  if (route === 'open') return res.write('start', () => (handle.open = res));
  if (route === 'drop') return req.socket.destroy();
  if (route === 'small') return res.end('small');
  const { host, ...headers } = req.headers;
  res.end(JSON.stringify([req.method, typeof host, headers, await textOf(req)]));
}

async function show(label, action) {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, error.name, error.message, '|', error.cause?.code ?? error.cause?.message);
  }
}

(async () => {
  const servers = [http.createServer(handle), http.createServer(handle)];
  const [here, there] = (await Promise.all(servers.map(listen))).map(({ port }) => `http://127.0.0.1:${port}`);
  const text = async (path, init) => (await fetch(here + path, init)).text();
  const moved = (status, to) => `/redirect/${status}/${encodeURIComponent(to)}`;

  await show('get', () => text('/echo'));
  await show('post', () => text('/echo', { method: 'POST', body: '你好', headers: { 'X-A': 'b' } }));
  await show('empty', () => text('/echo', { method: 'PUT', cache: 'no-store', referrer: 'http://a.test/b' }));
  const body = ReadableStream.from([Buffer.from('a'), Buffer.from('b')]);
  await show('stream', () => text('/echo', { method: 'POST', body, duplex: 'half' }));
  await show('length', () => text('/small', { method: 'POST', body: 'a', headers: { 'content-length': '2' } }));
  await show('head', async () => (await fetch(`${here}/small`, { method: 'HEAD' })).body);

  const secret = { method: 'POST', body: 'a', headers: { authorization: 'secret' } };
  for (const [status, to] of [[302, '/echo'], [307, '/echo'], [308, `${there}/echo`]]) {
    const res = await fetch(here + moved(status, to), secret);
    const [method, , headers, sent] = await res.json();
    console.log(status, res.redirected, res.type, res.url.endsWith('/echo'), method, headers.authorization, sent);
  }
  await show('manual', () => text(moved(301, '/echo'), { redirect: 'manual' }));
  await show('error', () => text(moved(301, '/echo'), { redirect: 'error' }));
  await show('scheme', () => text(moved(301, 'data:,a')));
  await show('loop', () => text('/loop'));

  for (const coding in packers) await show(coding, () => text(`/packed/${encodeURIComponent(coding)}`));
  await show('large', async () => Buffer.concat(await Array.fromAsync((await fetch(`${here}/large`)).body)).length);
  const integrity = `sha256-${createHash('sha256').update('small').digest('base64')}`;
  await show('integrity', () => text('/small', { integrity }));
  await show('tampered', () => text('/echo', { integrity }));

  await show('aborted before', () => text('/echo', { signal: AbortSignal.abort() }));
  const controller = new AbortController();
  const reader = (await fetch(`${here}/open`, { signal: controller.signal })).body.getReader();
  console.log(await reader.read());
  controller.abort(new RangeError('enough'));
  await show('aborted within', () => reader.read());
  const cut = await fetch(`${here}/open`);
  handle.open.destroy();
  await show('cut', () => cut.text());
  await (await fetch(`${here}/open`)).body.cancel();
  await new Promise((resolve) => (handle.open.closed ? resolve() : handle.open.on('close', resolve)));
  await show('dropped', () => text('/drop'));

  // A body that is never read does not keep the process alive.
  console.log((await fetch(`${there}/small`)).status);
  const closed = http.createServer();
  const { port } = await listen(closed);
  closed.close();
  await show('refused', () => fetch(`http://127.0.0.1:${port}`));
  for (const server of servers) server.close().closeAllConnections();
})();
