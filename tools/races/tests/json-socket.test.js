const assert = require('node:assert');
const net = require('node:net');
const { test } = require('node:test');
const JsonSocket = require('json-socket');
const { listen } = require('./support');

test('carries text that is not ASCII', async (t) => {
  const sent = { city: 'Zürich', country: 'Switzerland' };
  const port = await listen(
    t,
    net.createServer((socket) => new JsonSocket(socket).sendEndMessage(sent)),
  );
  const socket = new JsonSocket(net.connect(port, '127.0.0.1'));
  const received = await new Promise((resolve, reject) => {
    socket.on('message', resolve);
    socket.on('error', reject);
  });
  assert.deepStrictEqual(received, sent);
});
