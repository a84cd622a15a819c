const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const SonicBoom = require('sonic-boom');
const { folder } = require('./support');

test('finishes when it is ended after a rotation', async (t) => {
  const at = folder(t);
  const log = new SonicBoom(at('log'));
  log.write('started\n');
  await once(log, 'drain');

  await fs.rename(at('log'), at('log.1'));
  log.reopen();
  assert.strictEqual(await fs.readFile(at('log.1'), 'utf8'), 'started\n');
  log.end();
  await once(log, 'finish');
});
