// `events.once` and `events.on`: events as a promise and as an asynchronous iterator.
const { AbortError, invalidArgType } = require('internal/errors');
const { validateAbortSignal, validateInteger, validateObject } = require('internal/validators');

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);
const kWatermarkData = Symbol.for('nodejs.watermarkData');

/** Listeners on emitters, targets and signals that are all removed together. */
class Subscriptions {
  #removals = [];

  add(source, name, listener, once = false) {
    if (typeof source?.on === 'function') {
      source[once ? 'once' : 'on'](name, listener);
      this.#removals.push(() => source.removeListener(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener, { once });
      this.#removals.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /** Calls `fail` on the emitter's 'error' or the signal's abort. To an EventTarget, 'error' means nothing special. */
  addFailures(emitter, name, signal, fail) {
    if (name !== 'error' && typeof emitter.on === 'function') this.add(emitter, 'error', fail);
    if (!signal) return;
    const subscription = require('internal/events/helpers').addAbortListener(signal, () => fail(abortError(signal)));
    this.#removals.push(subscription[Symbol.dispose]);
  }

  clear() {
    for (const remove of this.#removals.splice(0)) remove();
  }
}

const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

function signalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

async function once(emitter, name, options = {}) {
  const signal = signalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    const settle = (how, value) => {
      subscriptions.clear();
      how(value);
    };
    subscriptions.add(emitter, name, (...args) => settle(resolve, args), true);
    subscriptions.addFailures(emitter, name, signal, (error) => settle(reject, error));
  });
}

function on(emitter, name, options = {}) {
  const signal = signalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  const subscriptions = new Subscriptions();
  const backlog = [];
  const readers = [];
  const end = () => ({ value: undefined, done: true });
  let paused = false;
  let closed = false;
  let failure = null;

  function deliver(value) {
    if (readers.length > 0) {
      readers.shift().resolve({ value, done: false });
      return;
    }
    if (backlog.push(value) > high && !paused) {
      paused = true;
      emitter.pause();
    }
  }

  function close() {
    subscriptions.clear();
    closed = true;
    paused = false;
    for (const reader of readers.splice(0)) reader.resolve(end());
    return Promise.resolve(end());
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    close();
  }

  subscriptions.add(emitter, name, (...args) => deliver(args));
  subscriptions.addFailures(emitter, name, signal, fail);
  for (const closingEvent of options.close ?? []) subscriptions.add(emitter, closingEvent, close);

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (backlog.length > 0) {
        const value = backlog.shift();
        if (paused && backlog.length < low) {
          emitter.resume();
          paused = false;
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const { error } = failure;
        failure = null;
        return Promise.reject(error);
      }
      return closed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [kWatermarkData]: {
      get size() {
        return backlog.length;
      },
      low,
      high,
      get isPaused() {
        return paused;
      },
    },
  };
}

module.exports = { once, on };
