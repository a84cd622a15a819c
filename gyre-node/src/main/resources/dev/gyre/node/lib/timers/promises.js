const { AbortError, illegalConstructor, invalidThis } = require('internal/errors');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/validators');
const { Timeout } = require('internal/timers/timeout');
const { Immediate } = require('internal/timers/immediate');

const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

function checkArguments(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw abortError(options.signal);
}

function wait(delay, options, start) {
  try {
    checkArguments(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = start(resolve);
  if (options.ref === false) timer.unref();
  if (options.signal === undefined) return promise;

  const listening = require('events').addAbortListener(options.signal, () => {
    if (!timer._destroyed) reject(abortError(options.signal));
    timer[Symbol.dispose]();
  });
  // In Node a signal delays the result by five microtasks, which programs can see.
  return new Promise((settle, fail) => {
    const outcome = new Promise((pass, passError) => promise.then(pass, passError));
    outcome.finally(() => listening[Symbol.dispose]()).then(settle, fail);
  });
}

function setTimeout(delay, value, options = {}) {
  return wait(delay, options, (resolve) => new Timeout(resolve, delay, [value], false));
}

function setImmediate(value, options = {}) {
  return wait(undefined, options, (resolve) => new Immediate(resolve, [value]));
}

async function* setInterval(delay, value, options = {}) {
  checkArguments(delay, options);
  const { signal } = options;
  let owed = 0;
  let waiting;
  const interval = new Timeout(() => (owed++, waiting?.resolve()), delay, [], true);
  if (options.ref === false) interval.unref();
  const listening =
    signal &&
    require('events').addAbortListener(signal, () => {
      interval.close();
      waiting?.resolve();
    });
  try {
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) await (waiting = Promise.withResolvers()).promise;
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    interval.close();
    listening?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
