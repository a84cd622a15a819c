// Each step waits for the event that it causes, so nothing depends on timing.
const fs = require('fs');
const { on, once } = require('events');
const { show, tree } = require('./fixtures/scratch');

async function eventFor(watcher, wanted, action) {
  const events = on(watcher, 'change');
  action();
  for await (const [type, name] of events) if (String(name) === wanted) return [type, name];
}

async function main() {
  tree('flat/old', 'deep/below/');
  await show('missing', () => fs.watch('missing'));

  const flat = fs.watch('flat', { encoding: 'buffer' });
  console.log(await eventFor(flat, 'old', () => fs.appendFileSync('flat/old', 'more')));
  console.log(await eventFor(flat, 'new', () => fs.mkdirSync('flat/new')));
  flat.close();
  await once(flat, 'close');

  const deep = fs.watch('deep', { recursive: true });
  console.log(await eventFor(deep, 'below/x/y/file', () => tree('deep/below/x/y/file')));
  deep.close();

  const controller = new AbortController();
  const events = fs.promises.watch('flat', { signal: controller.signal });
  const first = events.next();
  fs.unlinkSync('flat/old');
  console.log({ ...(await first).value });
  controller.abort();
  await show('aborted', () => events.next());

  const polled = fs.watchFile('later', { interval: 1 }, () => {});
  console.log((await once(polled, 'change')).map((stats) => stats.isFile()));
  tree('later');
  console.log((await once(polled, 'change')).map((stats) => stats.isFile()));
  fs.unwatchFile('later');
  await once(polled, 'stop');
  console.log('stopped');
}
main();
