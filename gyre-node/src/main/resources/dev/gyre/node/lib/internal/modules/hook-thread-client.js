// Asks the thread that runs the hooks of `module.register`, and blocks until it answers.
const { notSupported } = require('internal/errors');
const { MessageChannel, endpointOf } = require('internal/messaging/port');
const thread = require('internal/worker/thread');
const { rebuildThrown } = require('internal/worker/thrown');
const { Worker } = require('internal/worker/worker');

if (thread.isInternal) throw notSupported('Calling module.register() from a hook');

const { port1: port, port2 } = new MessageChannel();
const answersSent = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
const worker = new Worker(thread.MODULE_HOOKS, { workerData: { port: port2, answersSent }, transferList: [port2] });
worker.on('exit', (exitCode) => process.exit(exitCode));
worker.unref();

function awaitAnswer() {
  for (;;) {
    const seen = Atomics.load(answersSent, 0);
    const received = endpointOf(port).receive();
    if (received !== undefined) return received.message;
    Atomics.wait(answersSent, 0, seen);
  }
}

function ask(step, args, transferList) {
  port.postMessage({ step, args }, transferList);
  const { result, thrown, exitCode } = require.untimed(awaitAnswer);
  if (exitCode !== undefined) process.exit(exitCode);
  if (thrown !== undefined) throw rebuildThrown(thrown);
  return result;
}

module.exports = {
  register: (specifier, parentURL, data, transferList) => ask('register', [specifier, parentURL, data], transferList),
  resolve: (specifier, context) => ask('resolve', [specifier, context]),
  load: (url, context) => ask('load', [url, context]),
};
