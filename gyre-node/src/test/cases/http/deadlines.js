// A server does not wait for ever on a slow or idle client, and closes only idle connections when asked to.
const http = require('node:http');
const { once } = require('node:events');
const { listen, talk } = require('./fixtures/wire');

const GET = 'GET / HTTP/1.1\r\nHost: a\r\n\r\n';

async function within(options, text, handler) {
  const server = http.createServer({ connectionsCheckingInterval: 2, ...options }, handler);
  const reply = await talk(await listen(server), text);
  server.close();
  return reply;
}

(async () => {
  console.log('silence', await within({ headersTimeout: 1 }, ''));
  const server = http.createServer({ connectionsCheckingInterval: 2 });
  const target = await listen(server);

  // The limits are lowered once the request is under way, so that a slow machine changes nothing.
  server.once('request', (req, res) => res.end() && (server.headersTimeout = 1));
  console.log('second head', await talk(target, `${GET}GET / HTTP/1.1\r\nHo`));
  server.headersTimeout = 0;
  server.once('request', () => (server.requestTimeout = 1));
  console.log('body', await talk(target, 'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nabc'));
  server.requestTimeout = 0;
  console.log('idle', await within({ keepAliveTimeout: 1, keepAliveTimeoutBuffer: 0 }, GET, (req, res) => res.end()));

  const busy = talk(target, GET);
  const [, busyResponse] = await once(server, 'request');
  const idle = talk(target, GET);
  const [, idleResponse] = await once(server, 'request');
  await once(idleResponse.end('done'), 'close');
  await new Promise(setImmediate);
  server.closeIdleConnections();
  console.log('closed when idle', await idle);
  busyResponse.write('still here', () => server.closeAllConnections());
  console.log('closed by force', await busy);
  server.close();
})();
