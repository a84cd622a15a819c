// The time-out of socket.setTimeout(), which any activity postpones.
const { outOfRange } = require('internal/errors');
const { validateNumber } = require('internal/validators');

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

function toTimeout(milliseconds) {
  validateNumber(milliseconds, 'msecs');
  if (milliseconds < 0 || !Number.isFinite(milliseconds)) {
    throw outOfRange('msecs', 'a non-negative finite number', milliseconds);
  }
  if (milliseconds <= LONGEST_TIMEOUT_MS) return milliseconds;
  process.emitWarning(
    `${milliseconds} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT_MS}.`,
    'TimeoutOverflowWarning',
  );
  return LONGEST_TIMEOUT_MS;
}

// Taken once, so that a test's fake timers do not stop real sockets from timing out.
const { setTimeout, clearTimeout } = require('timers');

class IdleTimer {
  #socket;
  #timer;
  #queuedBytes = 0;

  constructor(socket, milliseconds) {
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#expire(), milliseconds);
    this.#timer.unref();
  }

  restart() {
    this.#timer.refresh();
  }

  cancel() {
    clearTimeout(this.#timer);
  }

  writeQueued() {
    this.#queuedBytes = this.#socket._handle?.writeQueueSize ?? 0;
  }

  // One long write that is still making progress counts as activity.
  #expire() {
    const before = this.#queuedBytes;
    this.writeQueued();
    if (this.#queuedBytes > 0 && this.#queuedBytes !== before) this.#socket._unrefTimer();
    else this.#socket._onTimeout();
  }
}

module.exports = { IdleTimer, toTimeout };
