const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('node:test');
const EventSource = require('eventsource');
const { listen } = require('./support');

test('carries text that is not ASCII', async (t) => {
  const server = http.createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 今天下雨\n\n');
  });
  const source = new EventSource(`http://127.0.0.1:${await listen(t, server)}/`);
  const [{ data }] = await once(source, 'message').finally(() => source.close());
  assert.strictEqual(data, '今天下雨');
});
