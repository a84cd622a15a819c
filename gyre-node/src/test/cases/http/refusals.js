// Text from a program's users cannot add headers or lines to a message.
const http = require('node:http');

const response = () => new http.ServerResponse({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
const request = (options) => http.request({ createConnection() {}, ...options });
const INJECTED = 'a\r\nSet-Cookie: b';

for (const attempt of [
  () => response().setHeader('A', INJECTED),
  () => response().setHeader('A', ['fine', 'a\nb']),
  () => response().setHeader('A', '中文'),
  () => response().setHeader(INJECTED, 'a'),
  () => response().appendHeader('A', 'a\0'),
  () => response().writeHead(200, { A: INJECTED }),
  () => response().writeHead(200, ['A', INJECTED]),
  () => response().writeHead(200, [['A', [INJECTED]]]),
  () => response().writeHead(200, INJECTED),
  () => response().writeHead(42),
  () => response().addTrailers({ A: INJECTED }),
  () => response().addTrailers({ 'A B': 'c' }),
  () => response().writeEarlyHints({ link: '</a>', b: INJECTED }),
  () => response().writeHead(200).setHeader('A', 'late'),
  () => Object.assign(response(), { strictContentLength: true }).setHeader('Content-Length', 3).end('ab'),
  () => request({ path: '/a b' }),
  () => (request({}).path = '/a\r\nb'),
  () => request({ method: 'GET /' }),
  () => request({ headers: { A: INJECTED } }),
  () => request({ host: INJECTED }),
  () => request({ protocol: 'ftp:' }),
  () => request({ timeout: 'soon' }),
  () => http.createServer({ headersTimeout: 2, requestTimeout: 1 }),
]) {
  try {
    attempt();
    console.log('accepted', String(attempt));
  } catch (error) {
    console.log(error.name, error.code, JSON.stringify(error.message));
  }
}
