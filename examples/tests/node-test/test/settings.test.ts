import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, it, mock } from 'node:test';

mock.module('../src/remote.ts', { exports: { fetchPolicy: async () => ({ telemetry: 'off' }) } });
const { enforce, load, parse } = await import('../src/settings.ts');

describe('settings', () => {
  let folder: string;

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'settings-'));
    mkdirSync(join(folder, 'users'));
    writeFileSync(join(folder, 'defaults.ini'), 'theme = light\nfont = serif\n');
    writeFileSync(join(folder, 'users/ada.ini'), 'theme = dark\n');
  });

  afterEach(() => rmSync(folder, { recursive: true }));

  it('gives a new user the defaults', async () => {
    assert.deepEqual(await load(folder, 'bob'), { theme: 'light', font: 'serif' });
  });

  it('lets a user override a default', async () => {
    assert.deepEqual(await load(folder, 'ada'), { theme: 'dark', font: 'serif' });
  });

  it('lets the policy override a user', async () => {
    assert.deepEqual(await enforce({ telemetry: 'on' }), { telemetry: 'off' });
  });

  // This one fails.
  it('keeps an equals sign in a value', () => {
    assert.deepEqual(parse('query = a=b'), { query: 'a=b' });
  });
});
