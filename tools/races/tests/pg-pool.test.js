const assert = require('node:assert');
const { EventEmitter, once } = require('node:events');
const net = require('node:net');
const { test } = require('node:test');
const Pool = require('pg-pool');
const { listen } = require('./support');

/** As much of a driver as the pool uses, for a server that echoes. */
class Client extends EventEmitter {
  constructor({ port }) {
    super();
    this.port = port;
  }

  connect(done) {
    this.socket = net.connect(this.port, '127.0.0.1').on('error', () => {});
    this.ask('hello').then(() => done(), done);
  }

  ask(text) {
    this.socket.write(text);
    return once(this.socket, 'data');
  }

  end() {
    this.socket.destroy(new Error('ended'));
  }
}

test('no client stays checked out, whether a waiter is served or times out', async (t) => {
  const port = await listen(
    t,
    net.createServer((socket) => socket.pipe(socket)),
  );
  const pool = new Pool({ port, max: 1, connectionTimeoutMillis: 200 }, Client);
  async function useOnce() {
    const client = await pool.connect();
    await client.ask('ping');
    client.release(true);
  }

  await Promise.allSettled([useOnce(), useOnce()]);
  await pool.end();
  assert.strictEqual(pool.totalCount, 0);
});
