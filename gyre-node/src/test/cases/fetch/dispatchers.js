const { gzipSync } = require('zlib');

const REPLIES = {
  '/moved': [307, ['Location', '/packed']],
  '/packed': [201, ['Content-Encoding', 'gzip', 'X-Two', 'a', 'X-Two', 'b'], gzipSync('unpacked')],
  '/cut': [200, [], Buffer.from('part')],
  '/endless': [200, []],
};

const aborted = {};

async function dispatch({ origin, path, method, headers, body }, handler) {
  const sent = [];
  for await (const chunk of body ?? []) sent.push(chunk);
  console.log(method, origin, path, headers['x-own'], headers['content-length'], `${Buffer.concat(sent)}`);
  handler.onConnect((reason) => (aborted[path] ??= reason?.name));
  if (!REPLIES[path]) return handler.onError(new Error('not allowed'));
  const [status, fields, bytes] = REPLIES[path];
  handler.onHeaders(status, fields.map((field) => Buffer.from(field)), () => {}, 'Fine');
  if (bytes) handler.onData(bytes);
  if (path === '/cut') setImmediate(() => handler.onError(new Error('cut')));
  else if (path !== '/endless') handler.onComplete([]);
}

async function main() {
  const dispatcher = { dispatch };
  const show = (error) => console.log(error.name, error.message, error.cause?.message);
  const init = { dispatcher, method: 'POST', body: 'sent', headers: { 'x-own': 'yes' } };
  const response = await fetch('http://service.invalid/moved', init);
  console.log(response.status, response.statusText, response.url, response.headers.get('x-two'), await response.text());

  globalThis[Symbol.for('undici.globalDispatcher.1')] = dispatcher;
  await fetch('https://service.invalid/other?q=1').catch(show);
  await (await fetch('http://service.invalid/cut')).text().catch(show);
  const controller = new AbortController();
  const endless = (await fetch('http://service.invalid/endless', { signal: controller.signal })).text();
  controller.abort();
  await endless.catch((error) => console.log(error.name, aborted['/endless']));
}

main();
