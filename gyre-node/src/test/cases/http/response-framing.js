// The bytes that a server sends for each way of answering.
const http = require('node:http');
const { listen, talk } = require('./fixtures/wire');

const answers = {
  whole: (res) => res.end('你好'),
  bytes: (res) => res.end(new Uint8Array([104, 105])),
  empty: (res) => res.end(),
  headFirst: (res) => res.writeHead(201, { 'X-A': ['1', '2'], cookie: ['a=1', 'b=2'] }).end('你好'),
  pieces: (res) => ['a', '', Buffer.from('bc')].forEach((piece) => res.write(piece)) ?? res.end('6465', 'hex'),
  trailers(res) {
    res.setHeader('Trailer', 'Sum').write('a');
    res.addTrailers({ Sum: 1 });
    res.end();
  },
  merged: (res) => res.setHeader('A', '1').appendHeader('B', '1').writeHead(200, 'Fine', ['a', '2', 'a', '3']).end(),
  noContent: (res) => res.writeHead(204).end('dropped'),
  hints(res) {
    res.writeEarlyHints({ link: ['</a.css>; rel=preload', '</b.js>'], 'x-b': 'c' });
    res.writeProcessing();
    res.end();
  },
  untilClose(res) {
    res.removeHeader('Transfer-Encoding');
    res.write('a');
    res.end('b');
  },
  // The first of two requests is answered last, and must still be sent first.
  late: (res) => server.once('request', () => setImmediate(() => res.end('late'))),
};
const server = http.createServer((req, res) => answers[req.url.slice(1)](res));
const request = (name, headers = 'Connection: close\r\n', method = 'GET') =>
  `${method} /${name} HTTP/1.1\r\nHost: a\r\n${headers}\r\n`;

(async () => {
  const target = await listen(server);
  for (const name of Object.keys(answers).slice(0, -1)) console.log(name, await talk(target, request(name)));
  console.log('HEAD', await talk(target, request('whole', undefined, 'HEAD')));
  console.log('1.0', await talk(target, 'GET /pieces HTTP/1.0\r\n\r\n'));
  console.log('pipelined', await talk(target, request('late', '') + request('pieces', '') + request('whole')));
  console.log('continue', await talk(target, request('whole', 'Expect: 100-continue\r\nConnection: close\r\n')));
  console.log('expectation', await talk(target, request('whole', 'Expect: more\r\nConnection: close\r\n')));
  console.log('no host', await talk(target, 'GET /whole HTTP/1.1\r\n\r\n'));
  console.log('ambiguous', await talk(target, request('whole', 'Content-Length: 1\r\nTransfer-Encoding: chunked\r\n')));
  console.log('too large', await talk(target, request('whole', `A: ${'b'.repeat(http.maxHeaderSize)}\r\n`)));
  server.close();
})();
