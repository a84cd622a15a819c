// Calls a function on each chunk of a stream, several at a time, and gives the results in the chunks' order.
const { aborted } = require('internal/stream/errors');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/validators');

/** A result that stands for none. */
const SKIP = Symbol('skip');
const END = Symbol('end');

function checkOptions(options) {
  if (options != null) validateObject(options, 'options');
  if (options?.signal != null) validateAbortSignal(options.signal, 'options.signal');
}

/** Where one side waits for the other. */
class Gate {
  #open = null;

  wait() {
    return new Promise((resolve) => (this.#open = resolve));
  }

  open() {
    this.#open?.();
    this.#open = null;
  }
}

class Mapping {
  /** Promises of results, then END. */
  #results = [];
  #running = 0;
  #isOver = false;
  #roomMade = new Gate();
  #resultAdded = new Gate();
  #concurrency;
  #capacity;
  #signal;

  constructor(concurrency, capacity, signal) {
    this.#concurrency = concurrency;
    this.#capacity = capacity;
    this.#signal = require('internal/abort').AbortSignal.any(signal ? [signal] : []);
  }

  get #isFull() {
    return this.#running >= this.#concurrency || this.#results.length >= this.#capacity;
  }

  #wakeProducer() {
    if (this.#isOver || !this.#isFull) this.#roomMade.open();
  }

  #add(result) {
    const settled = () => {
      this.#running--;
      this.#wakeProducer();
    };
    this.#running++;
    result.then(settled, () => {
      this.#isOver = true;
      settled();
    });
    this.#results.push(result);
    this.#resultAdded.open();
  }

  async #produce(source, fn) {
    const signal = this.#signal;
    try {
      for await (const chunk of source) {
        if (this.#isOver) return;
        if (signal.aborted) throw aborted();
        let result;
        try {
          result = fn(chunk, { signal });
        } catch (error) {
          result = Promise.reject(error);
        }
        this.#add(Promise.resolve(result));
        if (!this.#isOver && this.#isFull) await this.#roomMade.wait();
      }
      this.#results.push(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#isOver = true;
      this.#resultAdded.open();
    }
  }

  async *run(source, fn) {
    this.#produce(source, fn);
    try {
      for (;;) {
        if (this.#results.length === 0) await this.#resultAdded.wait();
        const result = await this.#results[0];
        if (result === END) return;
        if (this.#signal.aborted) throw aborted();
        if (result !== SKIP) yield result;
        this.#results.shift();
        this.#wakeProducer();
      }
    } finally {
      this.#isOver = true;
      this.#roomMade.open();
    }
  }
}

/** Checks its arguments at once, and reads nothing until the result is iterated. */
function mapped(source, fn, options) {
  validateFunction(fn, 'fn');
  checkOptions(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  return new Mapping(concurrency, concurrency + highWaterMark, options?.signal).run(source, fn);
}

function filtered(source, fn, options) {
  validateFunction(fn, 'fn');
  return mapped(source, async (chunk, context) => ((await fn(chunk, context)) ? chunk : SKIP), options);
}

module.exports = { SKIP, checkOptions, filtered, mapped };
