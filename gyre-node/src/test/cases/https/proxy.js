// Requests go through the proxy that the environment names, unless NO_PROXY exempts them.
const { once } = require('node:events');
const http = require('node:http');
const https = require('node:https');
const net = require('node:net');
const { text } = require('node:stream/consumers');
const { Worker } = require('node:worker_threads');
const issue = require('../tls/fixtures/issue');

const { key, cert } = issue('localhost');
const seen = [];
const sockets = [];

async function listen(server) {
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

const answer = (request, response) => response.end(`origin saw ${request.headers['proxy-authorization'] ?? 'no word'}`);
const note = ({ method, url, headers }) => seen.push(`${method} ${url} ${headers['proxy-authorization'] ?? ''}`.trim());
const servers = [http.createServer(answer), https.createServer({ key, cert }, answer), http.createServer()];
servers[2].on('request', (request, response) => note(request) && response.end('forwarded'));
servers[2].on('connect', (request, socket) => {
  note(request);
  if (request.headers['proxy-authorization'] === `Basic ${btoa('bad:')}`) return socket.end('HTTP/1.1 403 No\r\n\r\n');
  const onward = net.connect(request.url.split(':')[1], '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
  sockets.push(onward.on('error', () => {}));
  socket.pipe(onward).pipe(socket);
});

async function main() {
  const [plain, secure, proxyPort] = await Promise.all(servers.map(listen));
  const proxy = `http://127.0.0.1:${proxyPort}`;
  const withWord = (credentials) => proxy.replace('//', `//${credentials}@`);
  async function check(label, pending) {
    const outcome = await pending.catch((error) => `${error.code ?? error.name} ${error.statusCode ?? ''}`);
    const heard = seen.splice(0).join(', ').replaceAll(plain, 'PLAIN').replaceAll(secure, 'SECURE');
    console.log(`${label}: ${outcome} [${heard}]`);
  }
  const get = async (owner, options) => {
    const request = owner.get({ host: 'localhost', family: 4, port: owner === http ? plain : secure, path: '/a?b', ...options });
    return text((await once(request.on('error', () => {}), 'response'))[0]);
  };
  const through = async (owner, proxyEnv, options) => get(owner, { agent: new owner.Agent({ proxyEnv }), ...options });
  const fetched = () => fetch(`http://127.0.0.1:${plain}/`).then((response) => response.text());

  await check('http', through(http, { HTTP_PROXY: withWord('a%40:b') }));
  await check('lower case wins', through(http, { http_proxy: proxy, HTTP_PROXY: withWord('a:b') }));
  await check('the other scheme', through(http, { HTTPS_PROXY: proxy }));
  await check('https', through(https, { HTTPS_PROXY: withWord('a:b') }, { ca: cert }));
  await check('https, untrusted', through(https, { HTTPS_PROXY: proxy }));
  await check('https, refused', through(https, { HTTPS_PROXY: withWord('bad:') }, { ca: cert }));
  await check('not a URL', through(http, { HTTP_PROXY: 'http://[' }));
  for (const NO_PROXY of ['*', 'a, LOCALHOST', '.localhost', '*.localhost', 'host', 'localhost:1', `localhost:${plain}`]) {
    await check(`NO_PROXY=${NO_PROXY.replace(plain, 'PLAIN')}`, through(http, { HTTP_PROXY: proxy, NO_PROXY }));
  }
  for (const NO_PROXY of ['127.0.0.0-127.0.0.9', '127.0.0.2-127.0.0.9']) {
    await check(`NO_PROXY=${NO_PROXY}`, through(http, { HTTP_PROXY: proxy, NO_PROXY }, { host: '127.0.0.1' }));
  }

  const restore = http.setGlobalProxyFromEnv({ HTTP_PROXY: withWord('a:b'), HTTPS_PROXY: proxy });
  await check('global, http', get(http));
  await check('global, https', get(https, { ca: cert }));
  await check('global, https again', get(https, { ca: cert }));
  await check('global, fetch', fetched());
  restore();
  await check('restored, http', get(http));
  await check('restored, fetch', fetched());

  const code = `const url = 'http://127.0.0.1:${plain}/';
    require('http').get(url, (response) => response.resume().on('end', async () => {
      const body = await (await fetch(url)).text();
      new WebSocket(url.replace('http', 'ws').replace('127.0.0.1', 'localhost')).onerror = () => require('worker_threads').parentPort.postMessage(body);
    }));`;
  const worker = new Worker(code, { eval: true, env: { NODE_USE_ENV_PROXY: '1', HTTP_PROXY: proxy }, execArgv: ['--no-warnings'] });
  await check('NODE_USE_ENV_PROXY', once(worker, 'message'));
  await worker.terminate();
  for (const server of servers) server.close();
  for (const socket of sockets) socket.destroy();
}

main();
