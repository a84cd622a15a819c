const assert = require('node:assert');
const net = require('node:net');
const { test } = require('node:test');
const { SocksClient } = require('socks');
const { listen } = require('./support');

const GRANTED = Buffer.from([0, 0x5a, 0, 0, 0, 0, 0, 0]);

test('connects through a SOCKS 4 proxy', async (t) => {
  const port = await listen(
    t,
    net.createServer((socket) => socket.once('data', () => socket.write(GRANTED))),
  );
  const { socket } = await SocksClient.createConnection({
    proxy: { ipaddress: '127.0.0.1', port, type: 4 },
    command: 'connect',
    destination: { host: '127.0.0.1', port },
  });
  t.after(() => socket.destroy());
  assert.strictEqual(socket.remotePort, port);
});
