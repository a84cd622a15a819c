const { createHook, executionAsyncId } = require('async_hooks');

const types = new Map();
const log = [];
const note = (event) => (id) => types.has(id) && log.push(`${event} ${types.get(id)}`);
const init = (id, type) => types.set(id, type);
const hook = createHook({ init, before: note('before'), after: note('after') }).enable();

setImmediate(() => {
  log.push(`in ${types.get(executionAsyncId())}`);
  process.nextTick(() => Promise.resolve().then(() => setTimeout(() => {})));
});
process.on('exit', () => {
  hook.disable();
  console.log(log);
});
