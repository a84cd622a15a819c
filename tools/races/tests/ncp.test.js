const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { promisify } = require('node:util');
const ncp = promisify(require('ncp').ncp);
const { folder } = require('./support');

test('the copy is whole when it calls back', async (t) => {
  const at = folder(t, { 'from/notes': 'some notes' });
  await ncp(at('from'), at('to'));
  assert.strictEqual(fs.readFileSync(at('to/notes'), 'utf8'), 'some notes');
});
