// Only the main thread may change directory, and a worker's own workers follow it too.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename, { workerData: 'middle' });
  worker.once('message', () => {
    process.chdir('/');
    worker.once('message', (directory) => {
      console.log(directory);
      worker.terminate();
    });
    worker.postMessage('where');
  });
} else if (workerData === 'middle') {
  const inner = new Worker(__filename).on('message', (message) => parentPort.postMessage(message));
  parentPort.on('message', (message) => inner.postMessage(message));
} else {
  parentPort.on('message', () => parentPort.postMessage(process.cwd())).postMessage('ready');
}
