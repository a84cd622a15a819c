// `stream.pipeline`: joins streams, iterables and functions, and destroys them all if one fails.
const { invalidArgType, missingArgs } = require('internal/errors');
const { destroyAny } = require('internal/stream/destroy');
const errors = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const kinds = require('internal/stream/kinds');
const { hasEmittedEnd, isReadable } = require('internal/stream/status');
const { validateAbortSignal, validateFunction } = require('internal/validators');

const { hasReadableSide, isIterable, isNodeStream, isWebReadable, isWebStream, isWebTransform } = kinds;
const pumps = () => require('internal/stream/pumps');
const SOURCES = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];

const isPrematureClose = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE';
/** Such an error is what destroying the other stages causes, so a real one replaces it. */
const isConsequence = (error) => isPrematureClose(error) || error.name === 'AbortError';

/** What can be iterated for the output of a stage. */
function outputOf(stage) {
  if (isWebTransform(stage)) return stage.readable;
  if (isIterable(stage)) return stage;
  if (!hasReadableSide(stage)) throw invalidArgType('val', SOURCES, stage);
  return (async function* () {
    yield* require('internal/stream/iteration').iterate(stage);
  })();
}

class Pipeline {
  #callback;
  #error;
  #result;
  /** How many sides of streams, and pumps, are still at work. */
  #unfinished = 0;
  #destroyers = [];
  /** Success takes the listeners off a last stream that can still be read. */
  #cleanUps = [];
  #abortListener;
  #controller;

  constructor(callback, signal) {
    this.#callback = callback;
    if (!signal) return;
    this.#abortListener = require('events').addAbortListener(signal, () => this.#stop(errors.aborted(signal)));
  }

  /** Returns the last stream. */
  join(stages, endsLast) {
    let previous;
    for (const [position, stage] of stages.entries()) {
      const isLast = position === stages.length - 1;
      const ends = endsLast || !isLast;
      if (isNodeStream(stage)) {
        const next = stages[position + 1];
        if (next?.closed || next?.destroyed) throw errors.unableToPipe();
        this.#supervise(stage, { readable: !isLast, writable: position > 0 }, ends);
      }
      if (position === 0) previous = this.#open(stage);
      else if (typeof stage === 'function') previous = this.#call(stage, previous, position, isLast, ends);
      else previous = this.#connect(previous, stage, isLast, ends);
    }
    return previous;
  }

  #functionOptions() {
    this.#controller ??= new (require('internal/abort').AbortController)();
    return { signal: this.#controller.signal };
  }

  #supervise(stream, sides, ends) {
    const cleansUp = !sides.readable && isReadable(stream);
    if (ends) {
      const stopWatching = this.#destroyOnFailure(stream, sides);
      if (cleansUp) this.#cleanUps.push(stopWatching);
    }
    const onError = (error) => {
      if (error && !isConsequence(error)) this.#stop(error);
    };
    stream.on('error', onError);
    if (cleansUp) this.#cleanUps.push(() => stream.removeListener('error', onError));
  }

  #destroyOnFailure(stream, sides) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.#destroyers.push((error) => isDone || destroyAny(stream, error || errors.destroyed('pipe')));
    return watch(stream, sides, (error) => (isDone = !error));
  }

  #open(source) {
    if (typeof source !== 'function') {
      const isUsable = isIterable(source) || hasReadableSide(source) || isWebTransform(source);
      return isUsable ? source : require('internal/stream/duplex').Duplex.from(source);
    }
    const output = source(this.#functionOptions());
    if (!isIterable(output)) throw errors.badReturn('Iterable, AsyncIterable or Stream', 'source', output);
    return output;
  }

  #call(stage, previous, position, isLast, ends) {
    const output = stage(outputOf(previous), this.#functionOptions());
    if (isLast) return this.#streamOfResult(output, ends);
    if (!kinds.isAsyncIterable(output)) throw errors.badReturn('AsyncIterable', `transform[${position - 1}]`, output);
    return output;
  }

  /** A pipeline returns a stream even when it ends in a function. */
  #streamOfResult(output, ends) {
    const stream = new (require('internal/stream/transform').PassThrough)({ objectMode: true });
    const then = output?.then;
    if (typeof then === 'function') {
      const done = this.#expect();
      const onResult = (result) => {
        this.#result = result;
        if (result != null) stream.write(result);
        if (ends) stream.end();
        process.nextTick(done);
      };
      then.call(output, onResult, (error) => {
        stream.destroy(error);
        process.nextTick(done, error);
      });
    } else if (kinds.isAsyncIterable(output) || isWebTransform(output)) {
      pumps().pumpToNodeStream(outputOf(output), stream, ends, this.#expect());
    } else {
      throw errors.badReturn('AsyncIterable or Promise', 'destination', output);
    }
    this.#cleanUps.push(this.#destroyOnFailure(stream, { readable: false, writable: true }));
    return stream;
  }

  #connect(source, destination, isLast, ends) {
    if (isNodeStream(destination) && hasReadableSide(source)) {
      const stopWatching = this.#pipe(source, destination, ends);
      if (isLast && isReadable(destination)) this.#cleanUps.push(stopWatching);
    } else if (isNodeStream(destination)) {
      pumps().pumpToNodeStream(outputOf(source), destination, ends, this.#expect());
    } else if (isWebStream(destination) && !isWebReadable(destination)) {
      const input = isWebTransform(destination) ? destination.writable : destination;
      pumps().pumpToWebStream(outputOf(source), input, ends, this.#expect());
    } else {
      return require('internal/stream/duplex').Duplex.from(destination);
    }
    return destination;
  }

  #pipe(source, destination, ends) {
    const onRead = this.#expect();
    const onWritten = this.#expect();
    let isEnded = false;
    const end = () => {
      isEnded = true;
      destination.end();
    };
    destination.on('close', () => isEnded || this.#stop(errors.prematureClose()));
    source.pipe(destination, { end: false });
    if (!ends) onWritten();
    else if (hasEmittedEnd(source)) process.nextTick(end);
    else source.once('end', end);

    watch(source, { readable: true, writable: false }, (error) => {
      // Some streams close before their last chunks have been read.
      const state = source._readableState;
      const willEnd = error && isPrematureClose(error) && state?.ended && !state.errored && !state.errorEmitted;
      if (willEnd) source.once('end', onRead).once('error', onRead);
      else onRead(error);
    });
    return watch(destination, { readable: false, writable: true }, onWritten);
  }

  /** Returns the callback for one more thing to wait for. */
  #expect() {
    this.#unfinished++;
    return this.#onPartDone;
  }

  #onPartDone = (error) => {
    const isLast = --this.#unfinished === 0;
    if (error || this.#error || isLast) this.#stop(error);
    if (!isLast) return;
    if (!this.#error) for (const cleanUp of this.#cleanUps) cleanUp();
    process.nextTick(this.#callback, this.#error, this.#result);
  };

  /** Destroys whatever is not done, and keeps the most telling error. */
  #stop(error) {
    if (error && (!this.#error || isConsequence(this.#error))) this.#error = error;
    while (this.#destroyers.length > 0) this.#destroyers.shift()(this.#error);
    this.#abortListener?.[Symbol.dispose]();
    this.#controller?.abort();
  }
}

function run(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw missingArgs('streams');
  validateAbortSignal(options?.signal, 'options.signal');
  return new Pipeline(callback, options?.signal).join(stages, options?.end !== false);
}

function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return run(stages, callback);
}

const promises = {
  pipeline(...stages) {
    return new Promise((resolve, reject) => {
      const last = stages.at(-1);
      const isOptions =
        typeof last === 'object' && last && !(isNodeStream(last) || isIterable(last) || isWebStream(last));
      const options = isOptions ? stages.pop() : undefined;
      run(stages, (error, result) => (error ? reject(error) : resolve(result)), options);
    });
  },
};

Object.defineProperty(pipeline, Symbol.for('nodejs.util.promisify.custom'), {
  value: promises.pipeline,
  enumerable: true,
});

module.exports = { pipeline, promisedPipeline: promises.pipeline };
