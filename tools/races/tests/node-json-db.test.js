const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const { Config, JsonDB } = require('node-json-db');
const { folder } = require('./support');

test('keeps both of two pushes', async (t) => {
  const at = folder(t, { 'db.json': '{}', 'inbox/ada': 'hello' });
  const db = new JsonDB(new Config(at('db.json')));
  async function importInbox() {
    for (const name of await fs.readdir(at('inbox'))) {
      await db.push(`/${name}`, await fs.readFile(at(`inbox/${name}`), 'utf8'));
    }
  }

  await Promise.all([db.push('/starts', 1), importInbox()]);
  assert.deepStrictEqual(JSON.parse(await fs.readFile(at('db.json'), 'utf8')), { starts: 1, ada: 'hello' });
});
