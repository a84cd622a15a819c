const assert = require('node:assert');
const http = require('node:http');
const { test } = require('node:test');
const { Form } = require('multiparty');
const { folder, listen, upload } = require('./support');

test('lists files in the order of the form', async (t) => {
  const uploadDir = folder(t)();
  const server = http.createServer((request, response) =>
    new Form({ uploadDir }).parse(request, (error, fields, files) =>
      response.end(`${error ?? files.file.map((file) => file.originalFilename)}`),
    ),
  );
  assert.strictEqual(await upload(await listen(t, server), { front: '1', back: '2' }), 'front,back');
});
