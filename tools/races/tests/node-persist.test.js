const assert = require('node:assert');
const { test } = require('node:test');
const persist = require('node-persist');
const { folder } = require('./support');

test('the last value set for a key is the one kept', async (t) => {
  const storage = persist.create({ dir: folder(t)(), expiredInterval: 0 });
  await storage.init();
  t.after(() => storage.stopWriteQueueInterval?.());
  await Promise.all([storage.setItem('status', 'new'), storage.setItem('status', 'shipped')]);
  assert.strictEqual(await storage.getItem('status'), 'shipped');
});
