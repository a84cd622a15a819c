import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Stock } from '../src/stock';
import { reorder } from '../src/supplier';

jest.mock('../src/supplier');

describe('stock', () => {
  let folder: string;
  let stock: Stock;

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'stock-'));
    writeFileSync(join(folder, 'nails'), '5');
    stock = new Stock(folder);
  });

  afterEach(() => rmSync(folder, { recursive: true }));

  it('keeps a count for the next start', async () => {
    await stock.take('nails', 2);
    expect(await new Stock(folder).count('nails')).toBe(3);
  });

  it('reorders what runs out', async () => {
    await stock.take('nails', 5);
    expect(reorder).toHaveBeenCalledWith('nails');
  });

  it('shows a delivery that arrives during a count', async () => {
    await Promise.all([stock.count('nails'), stock.set('nails', 100)]);
    expect(await stock.count('nails')).toBe(100);
  });

  // This one fails.
  it('refuses to take more than there is', async () => {
    await expect(stock.take('nails', 6)).rejects.toThrow();
  });
});
