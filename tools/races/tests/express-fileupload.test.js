const assert = require('node:assert');
const fs = require('node:fs');
const http = require('node:http');
const { test } = require('node:test');
const fileUpload = require('express-fileupload');
const { folder, listen, upload } = require('./support');

test('the handler finds the upload in its temporary file', async (t) => {
  const parse = fileUpload({ useTempFiles: true, tempFileDir: folder(t)() });
  const server = http.createServer((request, response) =>
    parse(request, response, () =>
      fs.readFile(request.files.file.tempFilePath, (error, bytes) => response.end(error?.code ?? bytes)),
    ),
  );
  assert.strictEqual(await upload(await listen(t, server), { notes: 'some notes' }), 'some notes');
});
