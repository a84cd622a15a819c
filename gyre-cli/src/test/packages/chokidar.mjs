// chokidar: initial scan, then one change at a time, with native watching and with polling.
import { watch } from 'chokidar';
import fs from 'node:fs/promises';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
for (const usePolling of [false, true]) {
  const cwd = await fs.mkdtemp(join(tmpdir(), 'chokidar-')),
    at = (name) => join(cwd, name);
  await fs.mkdir(at('src'));
  for (const f of ['src/a.txt', 'src/skip.tmp', 'top.txt']) await fs.writeFile(at(f), 'one');
  const watcher = watch('.', { cwd, usePolling, interval: 20, atomic: false, ignored: (p) => p.endsWith('.tmp') });
  try {
    const seen = [];
    watcher.on('all', (event, p) => seen.push(`${event} ${p || '.'}`));
    await once(watcher, 'ready');
    console.log(usePolling ? 'polling' : 'native', seen.sort());
    // Waits for the named events only: how many extra "change" events arrive depends on the system.
    const step = async (action, ...expected) => {
      await sleep(120);
      seen.length = 0;
      await action();
      for (let i = 0; i < 1000 && !expected.every((e) => seen.includes(e)); i++) await sleep(10);
      console.log(' ', expected.map((e) => (seen.includes(e) ? e : `MISSING ${e}`)).join(', '));
    };
    await step(() => fs.writeFile(at('src/b.txt'), 'new'), 'add src/b.txt');
    await step(() => fs.appendFile(at('src/a.txt'), ' two'), 'change src/a.txt');
    await step(() => fs.mkdir(at('lib')), 'addDir lib');
    await step(() => fs.rename(at('top.txt'), at('lib/moved.txt')), 'unlink top.txt', 'add lib/moved.txt');
    await step(() => fs.unlink(at('src/b.txt')), 'unlink src/b.txt');
    console.log(
      '  watched',
      Object.values(watcher.getWatched())
        .flat()
        .filter((n) => n.endsWith('.txt'))
        .sort(),
    );
  } finally {
    await watcher.close();
    await fs.rm(cwd, { recursive: true });
  }
}
