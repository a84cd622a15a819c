const assert = require('node:assert');
const http = require('node:http');
const { test } = require('node:test');
const multer = require('multer');
const { folder, listen, upload } = require('./support');

test('lists files in the order of the form', async (t) => {
  const parse = multer({ dest: folder(t)() }).array('file');
  const server = http.createServer((request, response) =>
    parse(request, response, (error) => response.end(`${error ?? request.files.map((file) => file.originalname)}`)),
  );
  assert.strictEqual(await upload(await listen(t, server), { front: '1', back: '2' }), 'front,back');
});
