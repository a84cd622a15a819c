const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const Agent = require('agentkeepalive');
const { listen } = require('./support');

test('serves a request after its idle socket has expired', async (t) => {
  const port = await listen(
    t,
    http.createServer((request, response) => response.end('ok')),
  );
  const agent = new Agent({ keepAliveTimeout: 50, timeout: 0 });
  t.after(() => agent.destroy());
  async function get() {
    const [response] = await once(http.get({ host: '127.0.0.1', port, agent }), 'response');
    return (await response.toArray()).join('');
  }

  assert.strictEqual(await get(), 'ok');
  await sleep(100);
  assert.strictEqual(await get(), 'ok');
});
