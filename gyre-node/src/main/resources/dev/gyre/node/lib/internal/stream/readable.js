const { Stream, defineAccessors, extend, listenerTable } = require('internal/stream/base');
const { chooseMode, onDataListener, onReadableListener, pause, resume } = require('internal/stream/flowing');
const { begin, lifecycleMethods } = require('internal/stream/lifecycle');
const { ReadableState } = require('internal/stream/readable-state');
const { push, read, startReading, unshift } = require('internal/stream/reading');
const { NO_OPTIONS } = require('internal/stream/settings');

const Listeners = listenerTable(function () {
  this.close = undefined;
  this.error = undefined;
  this.data = undefined;
  this.end = undefined;
  this.readable = undefined;
});

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  options ??= NO_OPTIONS;
  this._events ??= new Listeners();
  this._readableState = new ReadableState(options, this, false);
  if (typeof options.read === 'function') this._read = options.read;
  Stream.call(this, options);
  begin(this, options, startReading);
}

const emitter = Stream.prototype;

extend(Readable, Stream, {
  ...lifecycleMethods,

  push(chunk, encoding) {
    return push(this, this._readableState, chunk, encoding);
  },

  unshift(chunk, encoding) {
    return unshift(this, this._readableState, chunk, encoding);
  },

  read(size) {
    const count = size === undefined ? NaN : Number.isInteger(size) ? size : Number.parseInt(size, 10);
    return read(this, this._readableState, count);
  },

  _read(_size) {
    throw require('internal/stream/errors').notImplemented('_read()');
  },

  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  isPaused() {
    const state = this._readableState;
    return state.paused || state.flowing === false;
  },

  pause() {
    pause(this, this._readableState);
    return this;
  },

  resume() {
    resume(this, this._readableState);
    return this;
  },

  on(name, listener) {
    emitter.on.call(this, name, listener);
    if (name === 'data') onDataListener(this, this._readableState);
    else if (name === 'readable') onReadableListener(this, this._readableState);
    return this;
  },

  removeListener(name, listener) {
    emitter.removeListener.call(this, name, listener);
    if (name === 'readable') process.nextTick(chooseMode, this);
    else if (name === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
    return this;
  },

  removeAllListeners(...names) {
    emitter.removeAllListeners.apply(this, names);
    if (names[0] === 'readable' || names[0] === undefined) process.nextTick(chooseMode, this);
    return this;
  },

  pipe(destination, options) {
    require('internal/stream/pipe').pipe(this, destination, options);
    return destination;
  },

  unpipe(destination) {
    require('internal/stream/pipe').unpipe(this, destination);
    return this;
  },

  wrap(source) {
    require('internal/stream/legacy').feed(this, source);
    return this;
  },

  compose(stream, options) {
    return require('internal/stream/compose').composeAfter(this, stream, options);
  },

  iterator(options) {
    if (options !== undefined) require('internal/validators').validateObject(options, 'options');
    return require('internal/stream/iteration').iterate(this, options);
  },

  [Symbol.asyncIterator]() {
    return require('internal/stream/iteration').iterate(this);
  },

  [Symbol.asyncDispose]() {
    return require('internal/stream/destroy').dispose(this, this.readableEnded);
  },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

// Programs read these on prototypes, and on objects whose constructor has not run.
defineAccessors(Readable, {
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(readable) {
    if (this._readableState) this._readableState.readable = Boolean(readable);
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(flowing) {
    if (this._readableState) this._readableState.flowing = flowing == null ? null : Boolean(flowing);
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(destroyed) {
    if (this._readableState) this._readableState.destroyed = Boolean(destroyed);
  },
});

const OPERATOR_LENGTHS = { drop: 1, filter: 2, flatMap: 2, map: 2, take: 1 };
const COLLECTOR_LENGTHS = { every: 1, forEach: 2, reduce: 3, toArray: 1, some: 1, find: 2 };

function defineOperators(id, lengths) {
  for (const [name, length] of Object.entries(lengths)) {
    const value = function (...args) {
      if (new.target) throw require('internal/errors').illegalConstructor();
      return require(id)[name](this, ...args);
    };
    Object.defineProperties(value, { name: { value: name }, length: { value: length } });
    Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
  }
}
defineOperators('internal/stream/operators', OPERATOR_LENGTHS);
defineOperators('internal/stream/collectors', COLLECTOR_LENGTHS);

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => require('internal/stream/from-iterable').fromIterable(Readable, iterable, options),
  fromWeb: (stream, options) => require('internal/stream/web-adapters').readableFromWeb(stream, options),
  toWeb: (stream, options) => require('internal/stream/web-adapters').readableToWeb(stream, options),
  wrap: (source, options) => require('internal/stream/legacy').wrap(source, options),
});

module.exports = { Readable };
