const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { promisify } = require('node:util');
const rimraf = promisify(require('rimraf'));
const { folder } = require('./support');

test('removes a folder and a file in it', async (t) => {
  const at = folder(t, { 'build/app.js': '' });
  await Promise.all([rimraf(at('build/app.js')), rimraf(at('build'))]);
  assert.deepStrictEqual(fs.readdirSync(at()), []);
});
