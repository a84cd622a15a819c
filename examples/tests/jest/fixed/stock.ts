import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { reorder } from './supplier';

export class Stock {
  private readonly cache = new Map<string, number>();

  constructor(private readonly folder: string) {}

  async count(item: string): Promise<number> {
    if (!this.cache.has(item)) {
      const stored = await readFile(join(this.folder, item), 'utf8');
      if (!this.cache.has(item)) this.cache.set(item, Number(stored));
    }
    return this.cache.get(item)!;
  }

  async set(item: string, count: number): Promise<void> {
    const draft = join(this.folder, 'drafts', item);
    await mkdir(join(this.folder, 'drafts'), { recursive: true });
    await writeFile(draft, String(count));
    await rename(draft, join(this.folder, item));
    this.cache.set(item, count);
  }

  async take(item: string, amount: number): Promise<void> {
    const left = (await this.count(item)) - amount;
    await this.set(item, left);
    if (left === 0) await reorder(item);
  }
}
