// p-queue: concurrency, priority, pause, timeout, abort, rate limit, and request context through AsyncLocalStorage.
import PQueue from 'p-queue';
import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
const context = new AsyncLocalStorage();
const queue = new PQueue({ concurrency: 2, autoStart: false });
for (const type of ['empty', 'idle', 'completed'])
  queue.addEventListener(type, (e) => console.log('event', e.type, e.detail ?? '-'));
const jobs = [
  ['low', 0, 1],
  ['high', 9, 4],
  ['mid', 5, 1],
  ['mid2', 5, 2],
  ['last', -1, 1],
].map(([name, priority, turns]) =>
  queue.add(
    () =>
      context.run(name, async () => {
        console.log('start', name, 'running', queue.pending, 'waiting', queue.size);
        for (let i = 0; i < turns; i++) await turn();
        console.log('end', context.getStore());
        return name.length;
      }),
    { priority },
  ),
);
console.log('paused', queue.isPaused, queue.size);
queue.start();
console.log(await Promise.all(jobs));
await queue.onIdle();
const strict = new PQueue({ concurrency: 1 });
const abort = new AbortController();
const results = await Promise.allSettled([
  strict.add(() => new Promise(() => {}), { timeout: 10 }),
  strict.add(
    ({ signal }) => {
      setImmediate(() => abort.abort());
      return sleep(60000, null, { signal });
    },
    { signal: abort.signal },
  ),
  strict.add(() => {
    throw new RangeError('bad job');
  }),
  strict.add(async () => 'still works'),
]);
console.log(results.map((r) => r.value ?? r.reason.name));
const limited = new PQueue({ intervalCap: 2, interval: 20 });
console.log(await limited.addAll([1, 2, 3, 4, 5].map((n) => async () => n * n)));
