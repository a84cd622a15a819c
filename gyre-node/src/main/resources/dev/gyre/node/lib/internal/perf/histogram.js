const { invalidArgType, outOfRange } = require('internal/errors');
const { validateInteger, validateNumber, validateObject } = require('internal/validators');
const { clearInterval, setInterval } = require('timers');
const native = binding('util.Histogram');

const MIN_WHEN_EMPTY = 2n ** 63n - 1n;
/** The handle, the highest value allowed, and how many values exceeded it. */
const STATE = Symbol('histogram state');

function record(state, value) {
  if (value > state.highest) state.exceeds++;
  else native.record(state.handle, value);
}

class Histogram {
  constructor(lowest, highest, figures) {
    Object.defineProperty(this, STATE, { value: { handle: native.create(lowest, figures), highest, exceeds: 0 } });
  }

  get count() {
    return native.count(this[STATE].handle);
  }

  get exceeds() {
    return this[STATE].exceeds;
  }

  get min() {
    return this.count === 0 ? Number(MIN_WHEN_EMPTY) : native.min(this[STATE].handle);
  }

  get minBigInt() {
    return this.count === 0 ? MIN_WHEN_EMPTY : BigInt(this.min);
  }

  get max() {
    return native.max(this[STATE].handle);
  }

  get mean() {
    return this.count === 0 ? NaN : native.mean(this[STATE].handle);
  }

  get stddev() {
    return this.count === 0 ? NaN : native.stddev(this[STATE].handle);
  }

  get percentiles() {
    return new Map(this.count === 0 ? [[100, 0]] : native.percentiles(this[STATE].handle));
  }

  get percentilesBigInt() {
    return new Map(Array.from(this.percentiles, ([percentile, value]) => [percentile, BigInt(value)]));
  }

  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (!(percentile > 0 && percentile <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percentile);
    return native.percentile(this[STATE].handle, percentile);
  }

  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  reset() {
    native.reset(this[STATE].handle);
    this[STATE].exceeds = 0;
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return depth < 0 ? this : `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, options)}`;
  }
}
for (const name of ['count', 'exceeds', 'max']) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    get() {
      return BigInt(this[name]);
    },
  });
}

class RecordableHistogram extends Histogram {
  #lastDelta;

  record(val) {
    validateInteger(typeof val === 'bigint' ? Number(val) : val, 'val', 1);
    record(this[STATE], val);
  }

  recordDelta() {
    const time = process.hrtime.bigint();
    if (this.#lastDelta !== undefined) record(this[STATE], time - this.#lastDelta);
    this.#lastDelta = time;
  }

  add(other) {
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    native.add(this[STATE].handle, other[STATE].handle);
    this[STATE].exceeds += other.exceeds;
  }
}

/** Records the nanoseconds between the firings of a timer. */
class ELDHistogram extends Histogram {
  #resolution;
  #timer;

  constructor(resolution) {
    super(1000, Infinity, 3);
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    let last;
    this.#timer = setInterval(() => {
      const time = process.hrtime.bigint();
      if (last !== undefined) record(this[STATE], time - last);
      last = time;
    }, this.#resolution).unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest !== 'bigint') validateInteger(lowest, 'options.lowest', 1);
  if (typeof highest !== 'bigint') validateInteger(highest, 'options.highest', 2 * Number(lowest));
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(lowest, highest, figures);
}

function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
}

module.exports = { createHistogram, monitorEventLoopDelay };
