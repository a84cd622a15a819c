const assert = require('node:assert');
const http = require('node:http');
const { test } = require('node:test');
const { createParser } = require('eventsource-parser');
const { listen } = require('./support');

test('reads an event of two lines that end in CRLF', async (t) => {
  const server = http.createServer((request, response) => response.end('data: one\r\ndata: two\r\n\r\n'));
  const response = await fetch(`http://127.0.0.1:${await listen(t, server)}/`);
  const events = [];
  const parser = createParser({ onEvent: (event) => events.push(event.data) });
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) parser.feed(text);
  assert.deepStrictEqual(events, ['one\ntwo']);
});
