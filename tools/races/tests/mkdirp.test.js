const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { promisify } = require('node:util');
const { folder } = require('./support');

require('node:path').exists = fs.exists; // Where Node kept it in 2011.
const mkdirp = promisify(require('mkdirp').mkdirp);

test('makes two folders under a parent that is missing', async (t) => {
  const at = folder(t);
  const targets = [at('build/js'), at('build/assets/images/icons/small')];
  await Promise.all(targets.map((target) => mkdirp(target, 0o755)));
  assert.deepStrictEqual(targets.filter(fs.existsSync), targets);
});
