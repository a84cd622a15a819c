import { mkdir, rename, unlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { announce } from './mail.ts';

export type Row = (string | number)[];

export const toCsv = (rows: Row[]): string => rows.map((row) => `${row.join(',')}\n`).join('');

export async function withdraw(folder: string, name: string): Promise<void> {
  await unlink(join(folder, name));
}

export async function publish(folder: string, name: string, rows: Row[]): Promise<void> {
  const draft = join(folder, 'drafts', name);
  await mkdir(join(folder, 'drafts'), { recursive: true });
  await writeFile(draft, toCsv(rows));
  await rename(draft, join(folder, name));
  await announce(`${name} is ready`);
}

export async function replace(folder: string, name: string, rows: Row[]): Promise<void> {
  await Promise.all([withdraw(folder, name), publish(folder, name, rows)]);
}
