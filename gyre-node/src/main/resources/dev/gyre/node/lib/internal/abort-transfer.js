// AbortSignals that can be sent to another thread. A copy hears of the abort through a port of its own.
const { AbortController, isAbortSignal } = require('internal/abort');
const { invalidArgType } = require('internal/errors');
const { addAbortListener } = require('events');
const { MessageChannel, endpointOf } = require('internal/messaging/port');
const { transferables } = require('internal/serialization/marks');

function transferableAbortSignal(signal) {
  if (!isAbortSignal(signal)) throw invalidArgType('signal', 'AbortSignal', signal);
  transferables.set(signal, {
    describe: () => ({ aborted: signal.aborted, reason: signal.reason }),
    release() {
      const { port1, port2 } = new MessageChannel();
      addAbortListener(signal, () => {
        port1.postMessage(signal.reason);
        port1.close();
      });
      return endpointOf(port2).release();
    },
  });
  return signal;
}

function transferableAbortController() {
  const controller = new AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

/** The signal for a port that has arrived, and for what `describe` said of the original. */
function revive(port, { aborted, reason }) {
  const controller = transferableAbortController();
  if (aborted) controller.abort(reason);
  port.once('message', (laterReason) => controller.abort(laterReason));
  port.unref();
  return controller.signal;
}

module.exports = { transferableAbortSignal, transferableAbortController, revive };
