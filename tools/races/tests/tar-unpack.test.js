const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const tar = require('tar');
const { folder } = require('./support');

test('an unpacked file has the time that the archive gives', async (t) => {
  const at = folder(t, { 'in/notes': 'some notes' });
  const time = new Date('2017-08-01T00:00:00Z');
  fs.utimesSync(at('in/notes'), time, time);
  tar.create({ cwd: at('in'), file: at('notes.tar'), sync: true }, ['notes']);
  await tar.extract({ cwd: at(), file: at('notes.tar') });
  assert.deepStrictEqual((await fs.promises.stat(at('notes'))).mtime, time);
});
