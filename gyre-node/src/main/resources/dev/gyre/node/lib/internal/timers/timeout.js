const { tracking } = require('internal/scheduling');
const native = binding('Scheduling');

const LONGEST_DELAY = 2 ** 31 - 1;
const timeoutsById = new Map();
const warningsGiven = new Set();
const counts = { referenced: 0 };
let lastId = 1;

function warnOfDelay(delay) {
  const outcome = '\nTimeout duration was set to 1.';
  if (delay > LONGEST_DELAY) {
    process.emitWarning(`${delay} does not fit into a 32-bit signed integer.${outcome}`, 'TimeoutOverflowWarning');
    return;
  }
  const [type, fault] = delay < 0 ? ['TimeoutNegativeWarning', 'is a negative'] : ['TimeoutNaNWarning', 'is not a'];
  if (binding('Process').profile === 'node24' && !warningsGiven.has(type)) {
    warningsGiven.add(type);
    process.emitWarning(`${delay} ${fault} number.${outcome}`, type);
  }
}

function toDelay(after) {
  const delay = after === undefined ? 1 : after * 1;
  if (delay >= 1 && delay <= LONGEST_DELAY) return delay;
  if (!(delay >= 0 && delay < 1)) warnOfDelay(delay);
  return 1;
}

// The underscored properties are private in Node too, but packages read and even set them.
class Timeout {
  #handle;
  #run;
  #id;
  #referenced = true;
  #cleared = false;
  #refreshed = false;

  constructor(callback, after, args, repeats) {
    this._idleTimeout = toDelay(after);
    this._onTimeout = callback;
    this._timerArgs = args.length === 0 ? undefined : args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    counts.referenced++;
    const run = () => this.#fire(repeats);
    this.#run = tracking.track === null ? run : tracking.track('Timeout', this, run);
    this.#handle = (repeats ? native.setInterval : native.setTimeout)(this.#run, this._idleTimeout);
  }

  #fire(repeats) {
    const period = this._idleTimeout;
    this.#refreshed = false;
    try {
      if (!this._onTimeout) this._repeat = null;
      else if (this._timerArgs === undefined) this._onTimeout();
      else Reflect.apply(this._onTimeout, this, this._timerArgs);
    } finally {
      if (!this.#cleared) this.#afterCallback(repeats, period);
    }
  }

  #afterCallback(repeats, period) {
    if (!repeats && !this._repeat) {
      if (!this.#refreshed) this.#setDestroyed(true);
    } else if (!this._repeat || this._idleTimeout === -1) {
      this.close();
    } else if (!repeats || this._repeat !== period) {
      native.cancelTimer(this.#handle);
      this._idleTimeout = this._repeat;
      this.#handle = native.setInterval(() => this.#fire(true), this._repeat);
      if (!this.#referenced) native.unrefTimer(this.#handle);
    }
  }

  #setDestroyed(destroyed) {
    if (this._destroyed === destroyed) return;
    this._destroyed = destroyed;
    if (this.#referenced) counts.referenced += destroyed ? -1 : 1;
    if (destroyed) this.#run.destroy?.();
    if (this.#id === undefined) return;
    if (destroyed) timeoutsById.delete(this.#id);
    else timeoutsById.set(this.#id, this);
  }

  #setReferenced(referenced) {
    if (this.#referenced !== referenced) {
      this.#referenced = referenced;
      if (!this._destroyed) counts.referenced += referenced ? 1 : -1;
      (referenced ? native.refTimer : native.unrefTimer)(this.#handle);
    }
    return this;
  }

  refresh() {
    if (!this.#cleared) {
      this.#refreshed = true;
      this.#setDestroyed(false);
      native.refreshTimer(this.#handle);
    }
    return this;
  }

  unref() {
    return this.#setReferenced(false);
  }

  ref() {
    return this.#setReferenced(true);
  }

  hasRef() {
    return this.#referenced;
  }

  close() {
    this._onTimeout = null;
    // As in Node, a timer that has fired only loses its callback: a refresh would still make it wait.
    if (!this._destroyed) {
      this.#cleared = true;
      this._idleTimeout = -1;
      this.#setDestroyed(true);
      native.cancelTimer(this.#handle);
    }
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this.#id ??= ++lastId;
    if (!this._destroyed) timeoutsById.set(this.#id, this);
    return this.#id;
  }
}

if (binding('Process').profile === 'node10') delete Timeout.prototype[Symbol.toPrimitive];

module.exports = { Timeout, counts, timeoutById: (id) => timeoutsById.get(Number(id)) };
