const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const { promisify } = require('node:util');
const write = promisify(require('steno').writeFile);
const { folder } = require('./support');

test('a write is on the disk when it calls back', async (t) => {
  const at = folder(t, { 'backup.json': '{"restored":true}' });
  const emptied = write(at('db.json'), '{}');
  const backup = await fs.readFile(at('backup.json'), 'utf8');
  await Promise.all([emptied, write(at('db.json'), backup)]);
  assert.strictEqual(await fs.readFile(at('db.json'), 'utf8'), backup);
});
