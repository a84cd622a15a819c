import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fetchPolicy } from './remote.ts';

export type Settings = Record<string, string>;

export function parse(text: string): Settings {
  const lines = text.split('\n').filter((line) => line.includes('='));
  return Object.fromEntries(lines.map((line) => line.split('=').map((part) => part.trim())));
}

async function readDefaults(folder: string): Promise<Settings> {
  return parse(await readFile(join(folder, 'defaults.ini'), 'utf8'));
}

async function readUser(folder: string, user: string): Promise<Settings> {
  const file = join(folder, 'users', `${user}.ini`);
  await mkdir(join(folder, 'users'), { recursive: true });
  await writeFile(file, '', { flag: 'a' });
  return parse(await readFile(file, 'utf8'));
}

export async function load(folder: string, user: string): Promise<Settings> {
  const settings: Settings = {};
  await Promise.all([
    readDefaults(folder).then((defaults) => Object.assign(settings, defaults)),
    readUser(folder, user).then((own) => Object.assign(settings, own)),
  ]);
  return settings;
}

export async function enforce(settings: Settings): Promise<Settings> {
  return { ...settings, ...(await fetchPolicy()) };
}
