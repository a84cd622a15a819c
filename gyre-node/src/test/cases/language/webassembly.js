// Only on: v8
const v8 = require('v8');
const { once } = require('events');
const { Worker } = require('worker_threads');

// Imports the shared memory e.m, and exports put(n), which stores n at address 0.
const PUT = Buffer.from(
  '0061736d01000000' + '01050160017f00' + '0209010165016d02030104' + '03020100' + '070701037075740000' + '0a0b010900410020003602000b',
  'hex',
);

const inWorker = `
  const { parentPort, workerData: { module, memory } } = require('worker_threads');
  new WebAssembly.Instance(module, { e: { m: memory } }).exports.put(42);
  memory.grow(1);
  parentPort.postMessage(module);
`;

(async () => {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 4, shared: true });
  const { module, instance } = await WebAssembly.instantiate(PUT, { e: { m: memory } });
  const stored = () => new Int32Array(memory.buffer)[0];
  instance.exports.put(7);
  console.log(stored());

  const [returned] = await once(new Worker(inWorker, { eval: true, workerData: { module, memory } }), 'message');
  console.log(stored(), memory.grow(0), WebAssembly.Module.exports(returned));

  const unshared = new WebAssembly.Memory({ initial: 1 });
  for (const value of [unshared, instance, new WebAssembly.Table({ element: 'anyfunc', initial: 1 })]) {
    try {
      structuredClone(value);
    } catch ({ name, message }) {
      console.log(name, message);
    }
  }
  try {
    v8.serialize(memory);
  } catch ({ name }) {
    console.log(name);
  }
  await WebAssembly.compile(PUT.subarray(0, 12)).catch(({ name }) => console.log(name));
})();
