// A client's events, its pool of sockets, and the contexts of its callbacks.
const http = require('node:http');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const { listen, textOf } = require('./fixtures/wire');

const server = http.createServer(async (req, res) => {
  if (req.url === '/drop') return req.socket.destroy();
  if (req.url === '/cut') return res.write('part', () => req.socket.destroy());
  if (req.url === '/hang') return server.emit('hanging');
  res.setHeader('Set-Cookie', ['a=1', 'b=2']).setHeader('Age', ['1', '2']).setHeader('X-A', ['1', '2']);
  const body = await textOf(req);
  res.end(`${req.method} ${req.rawHeaders.join('|').replace(/:\d+/, '')} ${body} ${req.rawTrailers}`);
});

function record(label, emitter, names, log) {
  for (const name of names) emitter.on(name, (value) => log.push(`${label} ${name}${value?.code ? ` ${value.code}` : ''}`));
}

async function eventsOf(request) {
  const log = [];
  const closings = [new Promise((resolve) => request.on('close', resolve))];
  record('req', request, ['socket', 'finish', 'response', 'timeout', 'error', 'close'], log);
  request.on('response', (res) => {
    record('res', res, ['data', 'aborted', 'error', 'end', 'close'], log);
    closings.push(new Promise((resolve) => res.on('close', resolve)));
  });
  await closings[0];
  await closings[1];
  return log.join(', ');
}

(async () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const target = { ...(await listen(server)), agent };
  const answerTo = async (request) => (await once(request, 'response'))[0];

  const first = await answerTo(http.get({ ...target, auth: '用户:pw', headers: { 'x-b': [1, 2] } }));
  const { date, ...headers } = first.headers;
  console.log(await textOf(first), typeof date, headers, first.headersDistinct.age);
  const post = http.request({ ...target, method: 'post' }).end('你好');
  console.log(await textOf(await answerTo(post)));
  const chunked = http.request({ ...target, method: 'PUT', headers: { Expect: '100-continue' } });
  chunked.on('continue', () => {
    chunked.write('a');
    chunked.addTrailers({ Sum: 'b' });
    chunked.end();
  });
  console.log(await textOf(await answerTo(chunked)));

  const storage = new AsyncLocalStorage();
  const sockets = new Set();
  const queued = ['a', 'b', 'c'].map((name) =>
    storage.run(name, () => {
      const { promise, resolve } = Promise.withResolvers();
      http.get(target, (res) => sockets.add(res.socket) && res.resume().on('end', () => resolve(storage.getStore())));
      return promise;
    }),
  );
  console.log(await Promise.all(queued), 'on sockets:', sockets.size);

  for (const path of ['/', '/drop', '/cut']) console.log(path, await eventsOf(http.get({ ...target, path })));
  const controller = new AbortController();
  server.once('hanging', () => controller.abort());
  console.log('abort', await eventsOf(http.get({ ...target, path: '/hang', signal: controller.signal })));
  const slow = http.get({ ...target, path: '/hang' });
  server.once('hanging', () => slow.setTimeout(1, () => slow.destroy()));
  console.log('timeout', await eventsOf(slow));
  server.close();
  await once(server, 'close');
  console.log('refused', await eventsOf(http.get(target)));
})();
