// The classes of web-streams-polyfill, with the error codes, inspection and hooks that Node's have.
const { AbortController } = require('internal/abort');
const { isPool } = require('internal/buffer/allocation');
const { DOMException } = require('internal/dom-exception');
const { codedError } = require('internal/errors');
const { loadLibrary } = require('internal/libraries');
const { queueMicrotask } = require('internal/scheduling');
const { inspectAs, pick } = require('internal/web-interface');

/** The package's errors have no codes, so they are told apart by their messages. The first match counts. */
const TYPE_ERROR_CODES = [
  [/^Illegal constructor/, 'ERR_ILLEGAL_CONSTRUCTOR'],
  [/can only be used on/, 'ERR_INVALID_THIS'],
  [/not iterable/, 'ERR_ARG_NOT_ITERABLE'],
  [/^The (iterator|promise)/, 'ERR_INVALID_STATE'],
  [/enumeration|autoAllocate|^bytesWritten|options\.min|view's length|^Cannot construct/, 'ERR_INVALID_ARG_VALUE'],
  [/is not an? |is required|must be a|only respond/, 'ERR_INVALID_ARG_TYPE'],
  [/^/, 'ERR_INVALID_STATE'],
];

function CodedTypeError(message) {
  const [, code] = TYPE_ERROR_CODES.find(([pattern]) => pattern.test(message));
  const text = code === 'ERR_INVALID_STATE' ? `Invalid state: ${message}` : message;
  return codedError(TypeError, code, text, undefined, CodedTypeError);
}

function CodedRangeError(message) {
  return codedError(
    RangeError,
    message.startsWith('options.min') ? 'ERR_OUT_OF_RANGE' : 'ERR_INVALID_ARG_VALUE',
    message,
  );
}

// The only compact build is the one that installs itself, so it gets a global object of its own.
const classes = loadLibrary(
  'web-streams-polyfill',
  'dist/polyfill.es2018.min.js',
  {},
  {
    globalThis: { DOMException },
    AbortController,
    queueMicrotask,
    TypeError: CodedTypeError,
    RangeError: CodedRangeError,
  },
);
const { ReadableStream, WritableStream, TransformStream, ReadableByteStreamController } = classes;

// A byte stream takes over the memory of the views it is given, which for a small Buffer would empty many others.
for (const [{ prototype }, name] of [
  [ReadableByteStreamController, 'enqueue'],
  [classes.ReadableStreamBYOBReader, 'read'],
]) {
  const method = prototype[name];
  prototype[name] = function (view, ...rest) {
    return method.call(this, view instanceof Uint8Array && isPool(view.buffer) ? new Uint8Array(view) : view, ...rest);
  };
}

const closings = new WeakMap();

/** Settles when the stream closes or fails, whoever holds its lock. */
function watchState(stream) {
  const { promise, resolve } = Promise.withResolvers();
  let state;
  const set = (next) => {
    state = next;
    if (next === 'closed' || next === 'errored') resolve();
  };
  set(stream._state);
  Object.defineProperty(stream, '_state', { get: () => state, set });
  return { promise: promise.then(() => (state === 'errored' ? Promise.reject(stream._storedError) : undefined)) };
}

/** Defines what `stream.finished`, `addAbortSignal`, `isDisturbed` and the like ask of a web stream. */
function defineHooks({ prototype }, getters) {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, Symbol.for(`nodejs.${name}`), {
      get() {
        return read(this);
      },
    });
  }
}

const controllerOf = (stream) => stream._readableStreamController ?? stream._writableStreamController;
const sharedHooks = {
  'stream.errored': (stream) => stream._state === 'errored',
  'webstream.isClosedPromise': (stream) => closings.get(stream) ?? closings.set(stream, watchState(stream)).get(stream),
  'webstream.controllerErrorFunction': (stream) => (error) => controllerOf(stream).error(error),
};
defineHooks(ReadableStream, {
  ...sharedHooks,
  'stream.disturbed': (stream) => stream._disturbed,
  'stream.readable': (stream) => stream._state === 'readable',
});
defineHooks(WritableStream, { ...sharedHooks, 'stream.writable': (stream) => stream._state === 'writable' });

const readerFields = (requests) => (reader) => ({
  stream: reader._ownerReadableStream,
  [requests]: reader[`_${requests}`].length,
  close: reader.closed,
});

inspectAs(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: stream._state,
  supportsBYOB: controllerOf(stream) instanceof ReadableByteStreamController,
}));
inspectAs(WritableStream, (stream) => ({ locked: stream.locked, state: stream._state }));
inspectAs(TransformStream, (stream) => ({
  ...pick(stream, ['readable', 'writable']),
  backpressure: stream._backpressure,
}));
inspectAs(classes.ReadableStreamDefaultReader, readerFields('readRequests'));
inspectAs(classes.ReadableStreamBYOBReader, readerFields('readIntoRequests'));
inspectAs(classes.WritableStreamDefaultWriter, (writer) => ({
  stream: writer._ownerWritableStream,
  close: writer.closed,
  ready: writer.ready,
  desiredSize: writer._ownerWritableStream && writer.desiredSize,
}));
for (const [name, Class] of Object.entries(classes)) {
  if (name.endsWith('Strategy')) inspectAs(Class, (strategy) => pick(strategy, ['highWaterMark']));
  else if (name.endsWith('Controller')) inspectAs(Class, () => ({}));
}

module.exports = classes;
