const { tracking } = require('internal/scheduling');
const contexts = require('internal/async-context');

// Not private fields, which would fail on a timer seen through a proxy.
const kSlot = Symbol('slot');
const kContext = Symbol('context');
const kTracked = Symbol('tracked');
const kId = Symbol('id');
// Bits rather than properties, since a program may hold millions of timers.
const kFlags = Symbol('flags');
const [UNREFED, CLEARED, REFRESHED, REPEATS] = [1, 2, 4, 8];

const LONGEST_DELAY = 2 ** 31 - 1;
const timeoutsById = new Map();
const warningsGiven = new Set();
const counts = { referenced: 0 };
let lastId = 1;

/** The timers that the loop holds, by the numbers that it knows them by. */
const waiting = [];
const native = binding('Scheduling').openTimers((slot) => {
  const timer = waiting[slot];
  if (contexts.isInUse) contexts.enterContext(timer[kContext]);
  if (timer[kTracked] === undefined) fire(timer);
  else timer[kTracked]();
});

function warnOfDelay(delay) {
  const outcome = '\nTimeout duration was set to 1.';
  if (delay > LONGEST_DELAY) {
    process.emitWarning(`${delay} does not fit into a 32-bit signed integer.${outcome}`, 'TimeoutOverflowWarning');
    return;
  }
  const [type, fault] = delay < 0 ? ['TimeoutNegativeWarning', 'is a negative'] : ['TimeoutNaNWarning', 'is not a'];
  if (binding('Profile').warnsOfOddDelays && !warningsGiven.has(type)) {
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

const has = (timer, flag) => (timer[kFlags] & flag) !== 0;

/** Not by `_destroyed`, which a program can set. */
const isHeld = (timer) => timer[kSlot] >= 0;

function letGo(timer) {
  waiting[timer[kSlot]] = undefined;
  timer[kSlot] = -1;
}

function cancel(timer) {
  if (!isHeld(timer)) return;
  native.cancel(timer[kSlot]);
  letGo(timer);
}

function start(timer) {
  timer[kSlot] = native.start(timer._idleTimeout, has(timer, REPEATS));
  waiting[timer[kSlot]] = timer;
  if (has(timer, UNREFED)) native.setReferenced(timer[kSlot], false);
}

function fire(timer) {
  const repeats = has(timer, REPEATS);
  const period = timer._idleTimeout;
  timer[kFlags] &= ~REFRESHED;
  try {
    if (!timer._onTimeout) timer._repeat = null;
    else if (timer._timerArgs === undefined) timer._onTimeout();
    else Reflect.apply(timer._onTimeout, timer, timer._timerArgs);
  } finally {
    if (!has(timer, CLEARED)) afterCallback(timer, repeats, period);
  }
}

function afterCallback(timer, repeats, period) {
  if (!repeats && !timer._repeat) {
    if (has(timer, REFRESHED)) return;
    letGo(timer);
    setDestroyed(timer, true);
  } else if (!timer._repeat || timer._idleTimeout === -1) {
    timer.close();
    cancel(timer);
  } else if (!repeats || timer._repeat !== period) {
    cancel(timer);
    timer._idleTimeout = timer._repeat;
    timer[kFlags] |= REPEATS;
    start(timer);
  }
}

function setDestroyed(timer, destroyed) {
  if (timer._destroyed === destroyed) return;
  timer._destroyed = destroyed;
  if (!has(timer, UNREFED)) counts.referenced += destroyed ? -1 : 1;
  if (destroyed) timer[kTracked]?.destroy();
  if (timer[kId] === undefined) return;
  if (destroyed) timeoutsById.delete(timer[kId]);
  else timeoutsById.set(timer[kId], timer);
}

function setReferenced(timer, referenced) {
  if (timer[kFlags] !== undefined && has(timer, UNREFED) === referenced) {
    timer[kFlags] ^= UNREFED;
    if (!timer._destroyed) counts.referenced += referenced ? 1 : -1;
    if (isHeld(timer)) native.setReferenced(timer[kSlot], referenced);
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
    this[kFlags] = repeats ? REPEATS : 0;
    this[kContext] = contexts.isInUse ? contexts.captureContext() : undefined;
    counts.referenced++;
    if (tracking.track !== null) this[kTracked] = tracking.track('Timeout', this, () => fire(this));
    start(this);
  }

  refresh() {
    if (!has(this, CLEARED)) {
      this[kFlags] |= REFRESHED;
      // A timer that has fired belongs to whoever revives it.
      if (this._destroyed && contexts.isInUse) this[kContext] = contexts.captureContext();
      setDestroyed(this, false);
      if (isHeld(this)) native.refresh(this[kSlot]);
      else start(this);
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
    return !has(this, UNREFED);
  }

  close() {
    this._onTimeout = null;
    // As in Node, a timer that has fired only loses its callback: a refresh would still make it wait.
    if (!this._destroyed) {
      this[kFlags] |= CLEARED;
      this._idleTimeout = -1;
      setDestroyed(this, true);
      cancel(this);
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

if (!binding('Profile').timersConvertToIds) delete Timeout.prototype[Symbol.toPrimitive];

module.exports = { Timeout, counts, timeoutById: (id) => timeoutsById.get(Number(id)) };
