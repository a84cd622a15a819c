const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { Worker } = require('node:worker_threads');

async function main() {
  const shared = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { shared }, env: { WORD: 'own' }, argv: [1], stdout: true };
  const worker = new Worker('./fixtures/adder.js', options);
  const output = text(worker.stdout);
  const [bytes, stream] = [new ArrayBuffer(8), ReadableStream.from(['a', { b: 1 }])];
  worker.postMessage({ bytes, stream }, [bytes, stream]);
  console.log(bytes.detached, stream.locked, await once(worker, 'message'), shared[0]);

  worker.on('error', (error) => console.log(error instanceof RangeError, error.message, error.code));
  worker.postMessage({ fail: true });
  console.log(await new Promise((resolve) => worker.on('exit', resolve)), worker.threadId, await output);

  const endless = new Worker('require("worker_threads").parentPort.postMessage(0); for (;;);', { eval: true });
  await once(endless, 'message');
  console.log(await endless.terminate());
}

main();
