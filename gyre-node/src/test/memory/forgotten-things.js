// Run with --expose-gc. Drops things unfinished, and collects until what they held is freed.
const { once, getEventListeners } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const util = require('node:util');

const MOST_COLLECTIONS = 30;

async function collectUntil(label, isFreed) {
  for (let i = 0; i < MOST_COLLECTIONS && !isFreed(); i++) {
    await new Promise(setImmediate);
    globalThis.gc();
    await fs.promises.access(__filename);
  }
  console.log(label, isFreed());
}

async function references() {
  const finalized = [];
  const registry = new FinalizationRegistry((held) => finalized.push(held));
  const reference = (() => {
    const [target, withdrawn] = [{}, {}];
    registry.register(target, 'target');
    registry.register(withdrawn, 'withdrawn', registry);
    return new WeakRef(target);
  })();
  registry.unregister(registry);
  globalThis.gc();
  console.log('a target outlives its job:', reference.deref() !== undefined);
  await collectUntil('it is finalized:', () => finalized.length > 0);
  console.log(finalized, reference.deref(), registry.unregister(registry));
}

const lasting = new AbortController();

async function signals() {
  let heard = false;
  const follower = (() => {
    AbortSignal.any([lasting.signal]).addEventListener('abort', () => (heard = true));
    util.aborted(lasting.signal, {});
    return new WeakRef(AbortSignal.any([lasting.signal]));
  })();
  const listeners = () => getEventListeners(lasting.signal, 'abort').length;
  await collectUntil('util.aborted stops listening:', () => listeners() === 0);
  await collectUntil('AbortSignal.any is released:', () => follower.deref() === undefined);
  lasting.abort();
  console.log('one with a listener is not:', heard);
}

async function files() {
  const warnings = [];
  process.on('warning', ({ message }) => message.startsWith('Closing file') && warnings.push(message));
  const kept = await fs.promises.open(__filename);
  await fs.promises.open(__filename).then((handle) => handle.close());
  const fd = await fs.promises.open(__filename).then((handle) => handle.fd);
  function isClosed() {
    try {
      return fs.fstatSync(fd).ino !== fs.statSync(__filename).ino;
    } catch (error) {
      return error.code === 'EBADF';
    }
  }
  await collectUntil('a forgotten FileHandle is closed:', () => warnings.length > 0 && isClosed());
  console.log(
    warnings.map((message) => message.replace(fd, 'FD')),
    (await kept.stat()).isFile(),
  );
  await kept.close();
}

async function bodies() {
  const open = new Map();
  const server = http.createServer((request, response) => {
    open.set(request.url, response);
    response.on('close', () => open.delete(request.url)).write(Buffer.alloc(1 << 17));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const get = (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
  const stream = await get('/stream').then((response) => response.body.getReader());
  const reading = await get('/reading').then((response) => ({ bytes: response.bytes() }));
  await get('/unread').then(() => {});
  await get('/unread-with-signal', { signal: new AbortController().signal }).then(() => {});
  await collectUntil('unread bodies lose their sockets:', () => open.size <= 2);
  console.log([...open.keys()]);
  for (const response of open.values()) response.end('!');
  let length = 0;
  for (let step = await stream.read(); !step.done; step = await stream.read()) length += step.value.length;
  console.log('the others arrive whole:', length, (await reading.bytes).length);
  server.close();
  server.closeAllConnections();
}

references().then(signals).then(files).then(bodies);
