const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const { createPool } = require('generic-pool');
const { folder } = require('./support');

test('holds nothing once it is drained and cleared', async (t) => {
  const file = folder(t)('log');
  const pool = createPool(
    { create: () => fs.open(file, 'a'), destroy: (handle) => handle.close() },
    { min: 2, max: 2 },
  );
  const handle = await pool.acquire();
  await handle.write('a line\n');
  pool.release(handle);
  await pool.drain();
  await pool.clear();
  assert.strictEqual(pool.size, 0);
});
