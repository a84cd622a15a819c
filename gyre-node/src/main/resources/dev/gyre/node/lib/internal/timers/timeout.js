const { tracking } = require('internal/scheduling');
const native = binding('Scheduling');

// Not private fields, which would fail on a timer seen through a proxy.
const kHandle = Symbol('handle');
const kRun = Symbol('run');
const kId = Symbol('id');
const kRefed = Symbol('refed');
const kCleared = Symbol('cleared');
const kRefreshed = Symbol('refreshed');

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

function fire(timer, repeats) {
  const period = timer._idleTimeout;
  timer[kRefreshed] = false;
  try {
    if (!timer._onTimeout) timer._repeat = null;
    else if (timer._timerArgs === undefined) timer._onTimeout();
    else Reflect.apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    if (!timer[kCleared]) afterCallback(timer, repeats, period);
  }
}

function afterCallback(timer, repeats, period) {
  if (!repeats && !timer._repeat) {
    if (!timer[kRefreshed]) setDestroyed(timer, true);
  } else if (!timer._repeat || timer._idleTimeout === -1) {
    timer.close();
  } else if (!repeats || timer._repeat !== period) {
    native.cancelTimer(timer[kHandle]);
    timer._idleTimeout = timer._repeat;
    timer[kHandle] = native.setInterval(() => fire(timer, true), timer._repeat);
    if (!timer[kRefed]) native.unrefTimer(timer[kHandle]);
  }
}

function setDestroyed(timer, destroyed) {
  if (timer._destroyed === destroyed) return;
  timer._destroyed = destroyed;
  if (timer[kRefed]) counts.referenced += destroyed ? -1 : 1;
  if (destroyed) timer[kRun].destroy?.();
  if (timer[kId] === undefined) return;
  if (destroyed) timeoutsById.delete(timer[kId]);
  else timeoutsById.set(timer[kId], timer);
}

function setReferenced(timer, referenced) {
  if (timer[kRefed] === !referenced) {
    timer[kRefed] = referenced;
    if (!timer._destroyed) counts.referenced += referenced ? 1 : -1;
    (referenced ? native.refTimer : native.unrefTimer)(timer[kHandle]);
  }
  return timer;
}

// The underscored properties are private in Node too, but packages read and even set them.
class Timeout {
  constructor(callback, after, args, repeats) {
    this._idleTimeout = toDelay(after);
    this._onTimeout = callback;
    this._timerArgs = args.length === 0 ? undefined : args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this[kRefed] = true;
    this[kCleared] = false;
    this[kRefreshed] = false;
    counts.referenced++;
    const run = () => fire(this, repeats);
    this[kRun] = tracking.track === null ? run : tracking.track('Timeout', this, run);
    this[kHandle] = (repeats ? native.setInterval : native.setTimeout)(this[kRun], this._idleTimeout);
  }

  refresh() {
    if (!this[kCleared]) {
      this[kRefreshed] = true;
      setDestroyed(this, false);
      native.refreshTimer(this[kHandle]);
    }
    return this;
  }

  unref() {
    return setReferenced(this, false);
  }

  ref() {
    return setReferenced(this, true);
  }

  hasRef() {
    return this[kRefed];
  }

  close() {
    this._onTimeout = null;
    // As in Node, a timer that has fired only loses its callback: a refresh would still make it wait.
    if (!this._destroyed) {
      this[kCleared] = true;
      this._idleTimeout = -1;
      setDestroyed(this, true);
      native.cancelTimer(this[kHandle]);
    }
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this[kId] ??= ++lastId;
    if (!this._destroyed) timeoutsById.set(this[kId], this);
    return this[kId];
  }
}

if (binding('Process').profile === 'node10') delete Timeout.prototype[Symbol.toPrimitive];

module.exports = { Timeout, counts, timeoutById: (id) => timeoutsById.get(Number(id)) };
