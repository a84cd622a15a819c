// What the server and the client make of odd and broken messages, whole and one byte at a time.
const http = require('node:http');
const { Duplex } = require('node:stream');

const GET = 'GET / HTTP/1.1\r\n';
const POST = 'POST / HTTP/1.1\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
const OK = 'HTTP/1.1 200 OK\r\n';
const requests = [
  `\r\n\n${GET}A:  b \t\r\nC:\r\nD: \xe9\r\n\r\n`,
  'get / HTTP/1.1\r\n\r\n',
  'GETS / HTTP/1.1\r\n\r\n',
  'GE / HTTP/1.1\r\n\r\n',
  'M-SEARCH * HTTP/1.1\r\n\r\n',
  'GET  /a?b#c  HTTP/1.0\r\n\r\n',
  'GET http://a.test:80/b HTTP/1.1\r\n\r\n',
  'GET a HTTP/1.1\r\n\r\n',
  'GET a.b HTTP/1.1\r\n\r\n',
  'GET ?a HTTP/1.1\r\n\r\n',
  'GET /\xe9 HTTP/1.1\r\n\r\n',
  'GET /\x01 HTTP/1.1\r\n\r\n',
  'GET /a\tb HTTP/1.1\r\n\r\n',
  'GET /a b HTTP/1.1\r\n\r\n',
  'GET /\r\n\r\n',
  'GET / HTTP/1.2\r\n\r\n',
  'GET / HTTP/2.0\r\n\r\n',
  'GET / HTTP/x.1\r\n\r\n',
  'GET / HTTP/11\r\n\r\n',
  'GET / HTTP/1.x\r\n\r\n',
  'GET / HTTP/1.1 \r\n\r\n',
  'GET / HTTP/1.1\n\n',
  'GET / HTTP/1.1\rA: b\r\n\r\n',
  'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n',
  `${GET}A b: c\r\n\r\n`,
  `${GET}A\r\n\r\n`,
  `${GET}: c\r\n\r\n`,
  `${GET} A: c\r\n\r\n`,
  `${GET}A: b\r\n c\r\n\r\n`,
  `${GET}A: b\nC: d\r\n\r\n`,
  `${GET}A:\nC: d\r\n\r\n`,
  `${GET}A: b\rC: d\r\n\r\n`,
  `${GET}A:\rC: d\r\n\r\n`,
  `${GET}A: b\x01\r\n\r\n`,
  `${GET}A: b\x7f\r\n\r\n`,
  `${GET}A: b\r\n\n`,
  `${GET}A: b\r\n\rx`,
  `${GET}A: b`,
  `${GET}Connection: close\r\n\r\n${GET}\r\n`,
  `${GET}Connection: a, Close\r\n\r\nx`,
  `${GET}Proxy-Connection: close\r\n\r\nx`,
  `GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n${GET}\r\n`,
  `${POST}Content-Length: 002 \r\n\r\nab${GET}\r\n`,
  `${POST}Content-Length: 2\r\n\r\na`,
  `${POST}Content-Length: +2\r\n\r\nab`,
  `${POST}Content-Length: 1 2\r\n\r\nab`,
  `${POST}Content-Length: 2, 2\r\n\r\nab`,
  `${POST}Content-Length:\r\n\r\n`,
  `${POST}Content-Length : 2\r\n\r\nab`,
  `${POST}Content-Length: 99999999999999999999\r\n\r\n`,
  `${POST}Content-Length: 2\r\nContent-Length: 2\r\n\r\nab`,
  `${POST}Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: chunked\r\nContent-Length: 2\r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: gzip, Chunked \r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: chunked, gzip\r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  `${POST}Transfer-Encoding: gzip\r\n\r\nab`,
  `${POST}Transfer-Encoding:\r\n\r\n`,
  `${POST}Content-Length: 2\r\nTransfer-Encoding:\r\n\r\nab`,
  `${CHUNKED}1;a=b;c="d\\"e;"\r\nx\r\n0A\r\n0123456789\r\n0\r\nT: u\r\n\r\n`,
  `${CHUNKED}x\r\n`,
  `${CHUNKED}\r\n`,
  `${CHUNKED}1 \r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1\rx\r\n0\r\n\r\n`,
  `${CHUNKED}1;\r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1;\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1;a b\r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1;a=b c\r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1;a="b\r\n"\r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1;a="b"c\r\nx\r\n0\r\n\r\n`,
  `${CHUNKED}1\r\nxy\r\n0\r\n\r\n`,
  `${CHUNKED}1\r\nx\n0\r\n\r\n`,
  `${CHUNKED}1\r\nx\ry`,
  `${CHUNKED}fffffffffffffffff\r\n`,
  `${CHUNKED}0\r\nContent-Length: 1\r\n\r\n`,
  `${CHUNKED}0\r\nTransfer-Encoding: chunked\r\n\r\n`,
  `${GET}A: ${'b'.repeat(97)}\r\n\r\n`,
  `${GET}A: ${'b'.repeat(98)}\r\n\r\n`,
];
const responses = [
  `${OK}Content-Length: 2\r\n\r\nab`,
  `\r\n${OK}\r\nuntil the end`,
  'HTTP/1.1 200\r\nContent-Length: 0\r\n\r\n',
  'HTTP/1.0 299  \xe9 \r\nContent-Length: 0\r\n\r\n',
  'HTTP/1.1 20 OK\r\n\r\n',
  'HTTP/1.1 2000 OK\r\n\r\n',
  'HTTP/1.1  200 OK\r\n\r\n',
  'HTTP/1.1200 OK\r\n\r\n',
  'HTTP/1.1 200 OK\nA: b\n\n',
  'HTTP/1.1 200 OK\rA: b\r\n\r\n',
  'HTTP/3.0 200 OK\r\n\r\n',
  'hello',
  'HTTP/1.1 204 None\r\nContent-Length: 2\r\n\r\n',
  'HTTP/1.1 304 Same\r\nTransfer-Encoding: chunked\r\n\r\n',
  `HTTP/1.1 103 Hints\r\n\r\n${OK}Content-Length: 1\r\n\r\na`,
  `${OK}Transfer-Encoding: chunked, gzip\r\n\r\nraw`,
  `${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nT: u\r\n\r\n`,
  `${OK}Transfer-Encoding: chunked\r\n\r\n2\r\na`,
];

const turn = () => new Promise(setImmediate);

async function feed(socket, text, step) {
  await turn();
  for (let i = 0; i < text.length; i += step) socket.push(text.slice(i, i + step), 'latin1');
  await turn();
  socket.push(null);
  await turn();
}

function describe(message, log) {
  const { method, url, statusCode, statusMessage, httpVersion, rawHeaders } = message;
  const entry = { start: [method ?? statusCode, url || statusMessage, httpVersion].join('|'), rawHeaders, body: '' };
  log.push(entry);
  message.on('data', (chunk) => (entry.body += chunk));
  message.on('end', () => (entry.trailers = message.rawTrailers));
}

function noteError(error, log) {
  if (!log.some((entry) => typeof entry === 'string')) log.push(`${error.code} ${error.message}`);
}

function serve(socket, log, insecureHTTPParser) {
  http
    .createServer({ requireHostHeader: false, maxHeaderSize: 100, insecureHTTPParser }, (req) => describe(req, log))
    .on('clientError', (error) => noteError(error, log))
    .emit('connection', socket);
}

function ask(socket, log, insecureHTTPParser) {
  http
    .get({ createConnection: () => socket, insecureHTTPParser }, (res) => describe(res, log))
    .on('error', (error) => noteError(error, log));
}

async function outcome(side, text, step, lenient) {
  const log = [];
  const socket = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  side(socket, log, lenient);
  await feed(socket, text, step);
  return log;
}

(async () => {
  for (const [side, texts] of [
    [serve, requests],
    [ask, responses],
  ]) {
    for (const text of texts) {
      const whole = JSON.stringify(await outcome(side, text, text.length, false));
      const split = JSON.stringify(await outcome(side, text, 1, false));
      console.log(JSON.stringify(text), whole, whole === split ? '' : `split: ${split}`);
    }
  }
  for (const text of [
    'GET / HTTP/1.1\nA: b\n\n',
    `${GET}A: b\x01\r\n\r\n`,
    `${GET}A: b\r\n  c\r\n\r\n`,
    'GET / HTTP/1.2\r\n\r\n',
    `${POST}Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n1 \r\na\r\n0\r\n\r\n`,
    `${POST}Transfer-Encoding: chunked, gzip\r\n\r\nab`,
    `${GET}Connection: close\r\n\r\n${GET}\r\n`,
  ]) {
    console.log('lenient', JSON.stringify(text), JSON.stringify(await outcome(serve, text, text.length, true)));
  }
})();
