import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { announce } from '../src/mail.ts';
import { publish, replace, toCsv } from '../src/reports.ts';

vi.mock('../src/mail.ts');

describe('reports', () => {
  let folder: string;

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'reports-'));
  });

  afterEach(() => rmSync(folder, { recursive: true }));

  it('publishes rows', async () => {
    await publish(folder, 'sales.csv', [['nails', 3]]);
    expect(readFileSync(join(folder, 'sales.csv'), 'utf8')).toBe('nails,3\n');
  });

  it('announces a report', async () => {
    await publish(folder, 'costs.csv', []);
    expect(announce).toHaveBeenCalledWith('costs.csv is ready');
  });

  it('replaces an old report', async () => {
    writeFileSync(join(folder, 'sales.csv'), 'old');
    await replace(folder, 'sales.csv', [['bolts', 7]]);
    expect(readFileSync(join(folder, 'sales.csv'), 'utf8')).toBe('bolts,7\n');
  });

  // This one fails.
  it('quotes a comma', () => {
    expect(toCsv([['nuts, bolts']])).toBe('"nuts, bolts"\n');
  });
});
