const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const tar = require('tar');
const { folder } = require('./support');

test('packs a hard link after its target', async (t) => {
  const at = folder(t, { a: 'shared', c: 'alone' });
  fs.linkSync(at('a'), at('b'));
  await tar.create({ cwd: at(), file: at('out.tar') }, ['a', 'b', 'c']);
  const types = [];
  tar.list({ file: at('out.tar'), sync: true, onReadEntry: (entry) => types.push(entry.type) });
  assert.deepStrictEqual(types, ['File', 'Link', 'File']);
});
