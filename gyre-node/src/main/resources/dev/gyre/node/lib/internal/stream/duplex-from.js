// `Duplex.from`.
const { invalidArgType } = require('internal/errors');
const { destroyAny } = require('internal/stream/destroy');
const { Duplex } = require('internal/stream/duplex');
const { aborted, badReturn } = require('internal/stream/errors');
const { facadeOfPair } = require('internal/stream/facade');
const { fromIterable } = require('internal/stream/from-iterable');
const kinds = require('internal/stream/kinds');
const { Readable } = require('internal/stream/readable');
const { Writable } = require('internal/stream/writable');

const { hasReadableSide, hasWritableSide, isIterable, isNodeStream, isWebReadable, isWebWritable } = kinds;
const BODIES = ['Blob', 'ReadableStream', 'WritableStream', 'Stream', 'Iterable', 'AsyncIterable', 'Function'];

const isDuplex = (value) => hasWritableSide(value) && typeof value.pipe === 'function' && Boolean(value._readableState);
const isThenable = (value) => typeof value?.then === 'function';

/** The methods of a Writable, and what is written to it as an async iterable. */
function writesAsIterable() {
  const controller = new (require('internal/abort').AbortController)();
  const { signal } = controller;
  let next = Promise.withResolvers();

  async function* chunks() {
    for (;;) {
      const { chunk, isEnd, callback } = await next.promise;
      next = Promise.withResolvers();
      process.nextTick(callback);
      if (isEnd) return;
      if (signal.aborted) throw aborted(signal);
      yield chunk;
    }
  }

  const methods = {
    write: (chunk, _encoding, callback) => next.resolve({ chunk, callback }),
    final: (callback) => next.resolve({ isEnd: true, callback }),
    destroy(error, callback) {
      controller.abort(error ?? undefined);
      // A function that waits for a chunk must wake to see that there will be none.
      next.resolve({ isEnd: true, callback() {} });
      callback(error);
    },
  };
  return { chunks: chunks(), signal, methods };
}

function fromFunction(body, name) {
  const { chunks, signal, methods } = writesAsIterable();
  const result = body(chunks, { signal });
  if (isDuplex(result)) return result;
  if (isIterable(result)) {
    const stream = fromIterable(Duplex, result, { objectMode: true, write: methods.write, final: methods.final });
    const closeIterator = stream._destroy;
    stream._destroy = (error, callback) => methods.destroy(error, () => closeIterator(error, callback));
    return stream;
  }
  if (!isThenable(result)) throw badReturn('Iterable, AsyncIterable or AsyncFunction', name, result);

  const consumed = result.then(
    (value) => {
      if (value != null) throw badReturn('nully', 'body', value);
    },
    (error) => destroyAny(stream, error),
  );
  function final(callback) {
    const report = (error) => process.nextTick(callback, error);
    methods.final(() => consumed.then(() => report(), report));
  }
  const stream = new Duplex({ objectMode: true, readable: false, ...methods, final });
  return stream;
}

function fromPromise(promise) {
  const stream = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value != null) stream.push(value);
      stream.push(null);
    },
    (error) => destroyAny(stream, error),
  );
  return stream;
}

function fromPair({ readable, writable }) {
  return facadeOfPair({
    readable: readable && (hasReadableSide(readable) ? readable : duplexFrom(readable, 'body.readable')),
    writable: writable && (hasWritableSide(writable) ? writable : duplexFrom(writable, 'body.writable')),
  });
}

function duplexFrom(body, name) {
  if (isDuplex(body)) return body;
  if (hasReadableSide(body)) return facadeOfPair({ readable: body });
  if (hasWritableSide(body)) return facadeOfPair({ writable: body });
  if (isNodeStream(body)) return facadeOfPair({});
  if (isWebReadable(body)) return facadeOfPair({ readable: Readable.fromWeb(body) });
  if (isWebWritable(body)) return facadeOfPair({ writable: Writable.fromWeb(body) });
  if (typeof body === 'function') return fromFunction(body, name);
  if (isIterable(body)) return fromIterable(Duplex, body, { objectMode: true, writable: false });
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') return fromPair(body);
  if (isThenable(body)) return fromPromise(body);
  if (body instanceof require('buffer').Blob) return fromPromise(body.arrayBuffer());
  throw invalidArgType(name, [...BODIES, '{ readable, writable } pair', 'Promise'], body);
}

module.exports = { duplexFrom };
