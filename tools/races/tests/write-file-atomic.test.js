const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { promisify } = require('node:util');
const write = promisify(require('write-file-atomic'));
const { folder } = require('./support');

test('the last of two writes wins', async (t) => {
  const file = folder(t)('state');
  await Promise.all([write(file, 'old'), write(file, 'new')]);
  assert.strictEqual(fs.readFileSync(file, 'utf8'), 'new');
});
