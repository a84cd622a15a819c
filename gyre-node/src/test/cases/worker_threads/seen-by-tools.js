// What monitoring tools see: workers and ports as resources, and fatal errors before their listeners.
const { createHook } = require('async_hooks');
const { Worker } = require('worker_threads');

const resources = [];
const hook = createHook({
  init: (_id, type, _trigger, resource) => /WORKER|PORT/.test(type) && resources.push({ type, resource }),
}).enable();
const referenced = () => resources.filter(({ resource }) => resource.hasRef()).map(({ type }) => type);

const worker = new Worker('', { eval: true });
hook.disable();
console.log(referenced());
worker.unref();
console.log(referenced());
worker.ref();
console.log(referenced());

const original = process._fatalException;
process._fatalException = (error, fromPromise) => {
  const handled = original(error, fromPromise);
  console.log(error.message, fromPromise, handled);
  return handled;
};
process.on('uncaughtException', () => {});

worker.on('exit', () => {
  Promise.reject(new Error('rejected'));
  setImmediate(() => {
    console.log(referenced());
    throw new Error('thrown');
  });
});
