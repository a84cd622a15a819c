// pino's transports wait like this: with a limit, for a notification from another thread.
const { Worker } = require('node:worker_threads');

const HOUR = 3_600_000;

async function main() {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const keepAlive = setInterval(() => {}, HOUR);
  console.log(await Atomics.waitAsync(cells, 0, 0, 1).value, Atomics.notify(cells, 0));

  const waits = [Atomics.waitAsync(cells, 0, 0, HOUR).value, Atomics.waitAsync(cells, 0, 0).value];
  new Worker('Atomics.notify(require("worker_threads").workerData, 0)', { eval: true, workerData: cells });
  console.log(await Promise.all(waits));
  clearInterval(keepAlive);
}

main();
