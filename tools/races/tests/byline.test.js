const assert = require('node:assert');
const net = require('node:net');
const { test } = require('node:test');
const byline = require('byline');
const { listen } = require('./support');

test('reads lines that end in CRLF from a socket', async (t) => {
  const port = await listen(
    t,
    net.createServer((socket) => socket.end('Subject: lunch\r\n\r\nAt noon?')),
  );
  const lines = await byline(net.connect(port, '127.0.0.1'), { keepEmptyLines: true }).toArray();
  assert.deepStrictEqual(lines.map(String), ['Subject: lunch', '', 'At noon?']);
});
