const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const fs = require('fs');
const net = require('net');

const storage = new AsyncLocalStorage({ defaultValue: 'none' });
const ways = {
  tick: process.nextTick,
  microtask: queueMicrotask,
  immediate: setImmediate,
  timer: setTimeout,
  promise: (done) => Promise.resolve().then(done),
  file: (done) => fs.readFile(__filename, done),
  server: (done) => net.createServer().listen(0, '127.0.0.1', function () { this.close(done); }),
};

(async () => {
  for (const [name, later] of Object.entries(ways)) {
    const inside = await new Promise((resolve) => storage.run(name, later, () => resolve(storage.getStore())));
    console.log(inside, storage.getStore());
  }
  const bound = storage.run('bound', () => AsyncResource.bind(() => storage.getStore()));
  console.log(storage.run('other', bound), storage.run('outer', () => storage.exit(() => storage.getStore())));
})();
