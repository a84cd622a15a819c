const v8 = require('v8');
const vm = require('vm');
const { createHook } = require('async_hooks');

console.log(vm.runInNewContext('typeof gc'));
v8.setFlagsFromString('--expose_gc --stack-trace-limit=3 --no-compilation-cache');
console.log(vm.runInNewContext('[typeof gc, Error.stackTraceLimit].join()'), typeof gc);
v8.setFlagsFromString('--no-expose-gc');
console.log(vm.runInNewContext('typeof gc'));

for (const wrong of [() => v8.promiseHooks.onInit(1), () => v8.promiseHooks.createHook({ after: async () => {} })]) {
  try {
    wrong();
  } catch ({ code }) {
    console.log(code);
  }
}

const [seen, names] = [[], new Map()];
const note = (event) => (promise) => seen.push(`${event} ${names.get(promise)}`);
const stop = v8.promiseHooks.createHook({
  init(promise, parent) {
    names.set(promise, names.size);
    seen.push(`init ${names.get(promise)} from ${names.get(parent)}`);
  },
  before: note('before'),
  after: note('after'),
  settled: note('settled'),
});
let madeForAsyncHooks = 0;
const asyncHook = createHook({ init: (_, type) => type === 'PROMISE' && madeForAsyncHooks++ }).enable();
Promise.resolve().then(() => seen.push('reaction'));
asyncHook.disable();

setImmediate(() => {
  stop();
  Promise.resolve();
  console.log(seen, madeForAsyncHooks);

  process.once('uncaughtException', (error) => console.log('uncaught', error.message));
  const stopThrowing = v8.promiseHooks.onInit(() => {
    stopThrowing();
    throw new Error('from a hook');
  });
  Promise.resolve().then(() => console.log('goes on'));
});
