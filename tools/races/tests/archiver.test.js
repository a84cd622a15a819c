const assert = require('node:assert');
const { test } = require('node:test');
const archiver = require('archiver');
const { folder } = require('./support');

test('warns of a missing file, and packs the other', async (t) => {
  const at = folder(t, { notes: 'some notes' });
  const warnings = [];
  const archive = archiver('tar').on('warning', (warning) => warnings.push(warning.code));
  archive.file(at('missing'), { name: 'missing' }).file(at('notes'), { name: 'notes' }).finalize();
  const chunks = [];
  await new Promise((resolve) => archive.on('data', (chunk) => chunks.push(chunk)).on('end', resolve));
  assert(Buffer.concat(chunks).includes('some notes'));
  assert.deepStrictEqual(warnings, ['ENOENT']);
});
