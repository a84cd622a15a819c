const { AbortError, codedError, invalidArgValue } = require('internal/errors');
const { saveProperty } = require('internal/test/mock');
const { validateArray, validateNumber } = require('internal/validators');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const invalidState = (message) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

function checkTime(time) {
  validateNumber(time, 'time');
  if (!(time >= 0)) throw invalidArgValue('time', time, 'must be a positive integer');
}

/** A `Date` whose present is what `now` says. */
function dateClass(now) {
  return new Proxy(Date, {
    apply: (Real) => new Real(now()).toString(),
    construct: (Real, args, newTarget) => Reflect.construct(Real, args.length > 0 ? args : [now()], newTarget),
    get: (Real, key) => (key === 'now' ? now : key === 'isMock' ? true : Real[key]),
  });
}

/** A clock that moves only when told to. */
class MockTimers {
  #now = 0;
  #lastId = 0;
  #pending = new Map();
  /** Undefined while the real timers are in place. */
  #restorers;

  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#restorers) throw invalidState('MockTimers is already enabled!');
    validateArray(apis, 'options.apis');
    for (const api of apis)
      if (!APIS.includes(api)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    const start = now instanceof Date ? now.getTime() : now;
    checkTime(start);
    this.#now = start;
    this.#restorers = [];
    for (const api of apis) this.#install(api);
  }

  #replace(object, key, value) {
    void object[key];
    this.#restorers.push(saveProperty(object, key));
    Object.defineProperty(object, key, { value, writable: true, configurable: true });
  }

  #install(api) {
    const promises = require('timers/promises');
    const sleep = (delay, value, options) => this.#sleep(delay, value, options?.signal);
    if (api === 'Date')
      return this.#replace(
        globalThis,
        'Date',
        dateClass(() => this.#now),
      );
    if (api === 'scheduler.wait')
      return this.#replace(promises.scheduler, 'wait', (delay, options) => sleep(delay, undefined, options));
    const [start, promised] = {
      setTimeout: [(fn, delay, ...args) => this.#start(() => fn(...args), delay, false), sleep],
      setInterval: [
        (fn, delay, ...args) => this.#start(() => fn(...args), delay, true),
        (...args) => this.#beats(...args),
      ],
      // Before any timer that is due.
      setImmediate: [
        (fn, ...args) => this.#start(() => fn(...args), -1, false),
        (value, options) => sleep(-1, value, options),
      ],
    }[api];
    if (api !== 'setInterval') start[PROMISIFIED] = promised;
    for (const holder of [globalThis, require('timers')]) {
      this.#replace(holder, api, start);
      this.#replace(holder, api.replace('set', 'clear'), (timer) => void this.#pending.delete(Number(timer)));
    }
    return this.#replace(promises, api, promised);
  }

  #start(callback, given, repeats) {
    const id = ++this.#lastId;
    const delay = given > 2 ** 31 - 1 ? 1 : Number(given) || 0;
    let isReferenced = true;
    const chained = (action) => () => {
      action();
      return handle;
    };
    const cancel = chained(() => this.#pending.delete(id));
    const handle = {
      ref: chained(() => (isReferenced = true)),
      unref: chained(() => (isReferenced = false)),
      hasRef: () => isReferenced,
      refresh: chained(() =>
        this.#pending.set(id, { id, callback, due: this.#now + delay, period: repeats ? Math.max(delay, 1) : 0 }),
      ),
      close: cancel,
      [Symbol.dispose]: cancel,
      [Symbol.toPrimitive]: () => id,
    };
    return handle.refresh();
  }

  #sleep(delay, value, signal) {
    return new Promise((resolve, reject) => {
      const timer = this.#start(() => resolve(value), delay, false);
      const abort = () => {
        timer.close();
        reject(new AbortError(undefined, { cause: signal.reason }));
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    });
  }

  async *#beats(period, value, options) {
    const EventEmitter = require('events');
    const emitter = new EventEmitter();
    const beats = EventEmitter.on(emitter, 'beat', { signal: options?.signal });
    const timer = this.#start(() => emitter.emit('beat', value), period, true);
    try {
      for await (const [beat] of beats) yield beat;
    } finally {
      timer.close();
    }
  }

  #requireEnabled() {
    if (!this.#restorers) throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  #nextDue() {
    let first;
    for (const timer of this.#pending.values()) if (timer.due <= this.#now && !(first?.due <= timer.due)) first = timer;
    return first;
  }

  /** As in Node, the clock leaps to the end before any callback runs. */
  tick(time = 1) {
    this.#requireEnabled();
    checkTime(time);
    this.#now += time;
    for (let timer = this.#nextDue(); timer; timer = this.#nextDue()) {
      if (timer.period) timer.due += timer.period;
      else this.#pending.delete(timer.id);
      timer.callback();
    }
  }

  runAll() {
    this.#requireEnabled();
    this.tick([...this.#pending.values()].reduce((longest, { due }) => Math.max(longest, due - this.#now), 0));
  }

  setTime(time = 0) {
    checkTime(time);
    this.#requireEnabled();
    this.#now = time;
  }

  reset() {
    for (const restore of this.#restorers?.reverse() ?? []) restore();
    this.#restorers = undefined;
    this.#pending.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
