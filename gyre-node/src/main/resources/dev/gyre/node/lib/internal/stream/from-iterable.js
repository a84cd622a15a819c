// `Readable.from`.
const { Buffer } = require('buffer');

const errors = () => require('internal/stream/errors');
const isThenable = (value) => typeof value?.then === 'function';

/** Pushes what an iterator gives for as long as the stream has room. */
class Feeder {
  #stream;
  #iterator;
  #isAsync;
  #isFeeding = false;

  constructor(stream, iterator, isAsync) {
    this.#stream = stream;
    this.#iterator = iterator;
    this.#isAsync = isAsync;
  }

  feed() {
    if (this.#isFeeding) return;
    this.#isFeeding = true;
    if (this.#isAsync) this.#feedAwaiting();
    else this.#feedAtOnce();
  }

  /** Returns whether to go on. */
  #push(value) {
    if (value === null) {
      this.#isFeeding = false;
      throw errors().nullChunk();
    }
    if (this.#stream.push(value)) return true;
    this.#isFeeding = false;
    return false;
  }

  #feedAtOnce() {
    try {
      for (;;) {
        const { done, value } = this.#iterator.next();
        if (done) return this.#stream.push(null);
        if (isThenable(value)) return this.#feedAfter(value);
        if (!this.#push(value)) return undefined;
      }
    } catch (error) {
      return this.#stream.destroy(error);
    }
  }

  async #feedAfter(promise) {
    try {
      if (this.#push(await promise)) this.#feedAtOnce();
    } catch (error) {
      this.#stream.destroy(error);
    }
  }

  async #feedAwaiting() {
    try {
      let step;
      do step = await this.#iterator.next();
      while (!step.done && this.#push(step.value));
      if (step.done) this.#stream.push(null);
    } catch (error) {
      this.#stream.destroy(error);
    }
  }

  /** Lets a generator see the error, and run its `finally`. */
  async close(error) {
    const iterator = this.#iterator;
    if (error != null && typeof iterator.throw === 'function') {
      const step = await iterator.throw(error);
      await step.value;
      if (step.done) return;
    }
    if (typeof iterator.return === 'function') await (await iterator.return()).value;
  }
}

function fromIterable(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    function read() {
      this.push(iterable);
      this.push(null);
    }
    return new Class({ objectMode: true, ...options, read });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) {
    throw require('internal/errors').invalidArgType('iterable', ['Iterable'], iterable);
  }
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  const feeder = new Feeder(stream, iterator, isAsync);
  stream._read = () => feeder.feed();
  stream._destroy = (error, callback) => {
    feeder.close(error).then(
      () => process.nextTick(callback, error),
      (thrown) => process.nextTick(callback, thrown || error),
    );
  };
  return stream;
}

module.exports = { fromIterable };
