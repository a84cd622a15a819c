const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const lock = promisify(require('lockfile').lock);
const { folder } = require('./support');

test('only one of two takes over a stale lock', async (t) => {
  const file = folder(t, { lock: '' })('lock');
  const stale = 10_000;
  await sleep(stale + 1000); // Its age is that of its ctime, which cannot be set.
  const attempts = await Promise.allSettled([lock(file, { stale }), lock(file, { stale })]);
  assert.deepStrictEqual(attempts.map((attempt) => attempt.status).sort(), ['fulfilled', 'rejected']);
  assert(fs.existsSync(file));
});
