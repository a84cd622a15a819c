const assert = require('node:assert');
const { test } = require('node:test');
const { copy } = require('fs-extra');
const { folder } = require('./support');

test('refuses to copy over a file that exists', async (t) => {
  const at = folder(t, { 'from/notes': 'new', 'to/notes': 'old' });
  await assert.rejects(copy(at('from'), at('to'), { overwrite: false, errorOnExist: true }), /already exists/);
});
