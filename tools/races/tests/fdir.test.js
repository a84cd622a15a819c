const assert = require('node:assert');
const { test } = require('node:test');
const { fdir } = require('fdir');
const { folder } = require('./support');

test('lists every file down to the greatest depth', async (t) => {
  const at = folder(t, { 'docs/guide.md': '', 'src/main.js': '', 'src/deep/util.js': '' });
  const files = await new fdir().withRelativePaths().withMaxDepth(1).crawl(at()).withPromise();
  assert.deepStrictEqual(files.sort(), ['docs/guide.md', 'src/main.js']);
});
