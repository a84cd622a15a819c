// `toWeb` and `fromWeb`: Node's streams as the web's, and the reverse.
const { Buffer } = require('buffer');
const { isArrayBuffer } = require('internal/buffer/checks');
const { AbortError, invalidArgType, invalidArgValue } = require('internal/errors');
const { destroyAny } = require('internal/stream/destroy');
const { Duplex } = require('internal/stream/duplex');
const { prematureClose } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const { Readable } = require('internal/stream/readable');
const { isReadable, isWritable } = require('internal/stream/status');
const { Writable } = require('internal/stream/writable');
const { validateBoolean, validateObject } = require('internal/validators');
const { ReadableStream, WritableStream } = require('stream/web');

const ignore = () => {};

function asWebError(cause) {
  const code = cause?.code;
  if (code === 'ERR_STREAM_PREMATURE_CLOSE') return new AbortError(undefined, { cause });
  // The Compression Standard has bad data fail with a TypeError.
  return /^(?:Z_|ERR__ERROR_)/.test(code) ? Object.assign(new TypeError(cause.message, { cause }), { code }) : cause;
}

/** Calls back once one side of the stream is over, with the error that the web's side should get. */
function watchSide(stream, side, callback) {
  const stopWatching = watch(stream, { [side === 'readable' ? 'writable' : 'readable']: false }, (error) => {
    stopWatching();
    // The web's side reports errors now, so they must not also be uncaught here.
    stream.on('error', ignore);
    callback(asWebError(error));
  });
}

function readableToWeb(stream, { strategy, type } = {}) {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', stream);
  if (!isReadable(stream)) {
    const spent = new ReadableStream({ type });
    spent.cancel();
    return spent;
  }
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = stream;
  let cancelled = false;
  const source = {
    type,
    start(controller) {
      stream.pause().on('data', (chunk) => {
        if (cancelled) return;
        controller.enqueue(!objectMode && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
        if (controller.desiredSize <= 0) stream.pause();
      });
      watchSide(stream, 'readable', (error) => {
        if (error) controller.error(error);
        if (error || cancelled) return;
        controller.close();
        controller.byobRequest?.respond(0);
      });
    },
    pull() {
      stream.resume();
    },
    cancel(reason) {
      cancelled = true;
      destroyAny(stream, reason);
    },
  };
  const size = objectMode || type === 'bytes' ? undefined : (chunk) => chunk.length;
  return new ReadableStream(source, strategy ?? { highWaterMark, size });
}

function writableToWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  }
  if (!isWritable(stream)) {
    const spent = new WritableStream();
    spent.close();
    return spent;
  }
  const { writableObjectMode: objectMode, writableHighWaterMark: highWaterMark } = stream;
  let waiting;
  const wait = () => (waiting = Promise.withResolvers()).promise;
  const sink = {
    start(controller) {
      stream.on('drain', () => waiting?.resolve());
      watchSide(stream, 'writable', (error) => {
        if (error) waiting?.reject(error);
        else waiting?.resolve();
        controller.error(error ?? new AbortError());
      });
    },
    write(chunk) {
      const accepted = stream.write(!objectMode && isArrayBuffer(chunk) ? new Uint8Array(chunk) : chunk);
      return accepted ? undefined : wait();
    },
    close() {
      if (stream.writableEnded) return undefined;
      const finished = wait();
      stream.end();
      return finished;
    },
    abort(reason) {
      destroyAny(stream, reason);
    },
  };
  const size = objectMode ? undefined : (chunk) => chunk?.byteLength ?? chunk?.length ?? 1;
  return new WritableStream(sink, { highWaterMark, size });
}

function duplexToWeb(stream, options) {
  if (typeof stream?._writableState !== 'object' || typeof stream._readableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', stream);
  }
  const type = options?.readableType ?? options?.type;
  return { writable: writableToWeb(stream), readable: readableToWeb(stream, { type }) };
}

/** Calls a stream's callback outside the promise, so that what it throws is an uncaught exception. */
function report(promise, callback) {
  promise.then(
    () => process.nextTick(callback),
    (error) => process.nextTick(callback, error || new AbortError()),
  );
}

/** The methods by which a Node stream reads from a web stream, and `release(error)` to let go of it. */
function readingFrom(source, name) {
  if (!(source instanceof ReadableStream)) throw invalidArgType(name, 'ReadableStream', source);
  const reader = source.getReader();
  return {
    watch: (stream) => reader.closed.catch((error) => destroyAny(stream, error)),
    release: (error) => reader.cancel(error).catch(ignore),
    methods: {
      read() {
        const push = ({ value, done }) => this.push(done ? null : value);
        reader.read().then(push, (error) => destroyAny(this, error));
      },
    },
  };
}

function writingTo(sink, name) {
  if (!(sink instanceof WritableStream)) throw invalidArgType(name, 'WritableStream', sink);
  const writer = sink.getWriter();
  return {
    watch: (stream) =>
      writer.closed.then(
        () => stream.writableEnded || destroyAny(stream, prematureClose()),
        (error) => destroyAny(stream, error),
      ),
    release: (error) => (error ? writer.abort(error) : writer.close()).catch(ignore),
    methods: {
      write(chunk, encoding, callback) {
        const written = writer.ready.then(() => writer.write(chunk));
        report(written, callback);
      },
      final(callback) {
        report(writer.close(), callback);
      },
    },
  };
}

function fromWeb(Class, options, openEnds) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, signal, objectMode = false, decodeStrings = true, allowHalfOpen = false } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw invalidArgValue('options.encoding', encoding);

  const ends = openEnds();
  function destroy(error, callback) {
    report(Promise.all(ends.map((end) => end.release(error))), () => callback(error));
  }
  const settings = { highWaterMark, encoding, signal, objectMode, decodeStrings, allowHalfOpen, destroy };
  const stream = new Class(Object.assign(settings, ...ends.map((end) => end.methods)));
  for (const end of ends) end.watch(stream);
  return stream;
}

function readableFromWeb(source, options = {}) {
  return fromWeb(Readable, options, () => [readingFrom(source, 'readableStream')]);
}

function writableFromWeb(sink, options = {}) {
  return fromWeb(Writable, options, () => [writingTo(sink, 'writableStream')]);
}

function duplexFromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  return fromWeb(Duplex, options, () => [
    readingFrom(pair.readable, 'pair.readable'),
    writingTo(pair.writable, 'pair.writable'),
  ]);
}

module.exports = { readableToWeb, writableToWeb, duplexToWeb, readableFromWeb, writableFromWeb, duplexFromWeb };
