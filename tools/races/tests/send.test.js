const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs/promises');
const http = require('node:http');
const { test } = require('node:test');
const send = require('send');
const { folder, listen } = require('./support');

test('answers a request for a file that is being removed', async (t) => {
  const at = folder(t, { 'old.txt': 'old' });
  const server = http.createServer((request, response) => {
    const stream = send(request, request.url, { root: at() });
    stream.on('error', ({ status }) => response.writeHead(status, { 'content-length': 0 }).end());
    stream.pipe(response);
  });
  const port = await listen(t, server);
  const request = http.get({ host: '127.0.0.1', port, path: '/old.txt', agent: false });
  const [[response]] = await Promise.all([once(request, 'response'), fs.unlink(at('old.txt'))]);
  request.destroy();
  assert([200, 404].includes(response.statusCode), `status ${response.statusCode}`);
});
