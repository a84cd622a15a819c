const { Stream, defineAccessors, extend, listenerTable } = require('internal/stream/base');
const { markEnded, whenEnded } = require('internal/stream/finishing');
const { begin, destroy, fail, lifecycleMethods } = require('internal/stream/lifecycle');
const { NO_OPTIONS, checkEncoding } = require('internal/stream/settings');
const { WritableState } = require('internal/stream/writable-state');
const { abandonWrites, flush, startWriting, write } = require('internal/stream/writing');

const errors = () => require('internal/stream/errors');

const Listeners = listenerTable(function () {
  this.close = undefined;
  this.error = undefined;
  this.prefinish = undefined;
  this.finish = undefined;
  this.drain = undefined;
});

function adoptWriteMethods(stream, options) {
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  options ??= NO_OPTIONS;
  this._events ??= new Listeners();
  this._writableState = new WritableState(options, this, false);
  adoptWriteMethods(this, options);
  Stream.call(this, options);
  begin(this, options, startWriting);
}

/** These and `writeAccessors` are a Duplex's too. */
const writeMethods = {
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof encoding === 'function') return write(this, state, chunk, null, encoding) === true;
    return write(this, state, chunk, encoding, callback) === true;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    flush(this, state);
  },

  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(
      typeof encoding === 'string' ? encoding.toLowerCase() : encoding,
    );
    return this;
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors().notImplemented('_write()');
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') {
      callback = chunk;
      chunk = null;
    } else if (typeof encoding === 'function') {
      callback = encoding;
      encoding = null;
    }
    const state = this._writableState;
    const written = chunk == null || write(this, state, chunk, encoding);
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    const error = typeof written === 'boolean' ? markEnded(this, state) : written;
    if (typeof callback === 'function') whenEnded(state, callback, error);
    return this;
  },

  destroy(error, callback) {
    const state = this._writableState;
    const isAwaited = state.buffered.length > 0 || state.bufferProcessing || state.endCallbacks !== null;
    if (isAwaited && !state.destroyed) process.nextTick(abandonWrites, state);
    return destroy.call(this, error, callback);
  },
};

const writeAccessors = {
  get writable() {
    const state = this._writableState;
    return (
      Boolean(state) && state.writable !== false && !state.ending && !state.ended && !state.destroyed && !state.errored
    );
  },
  set writable(writable) {
    if (this._writableState) this._writableState.writable = Boolean(writable);
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.ending && !state.destroyed;
  },
};

extend(Writable, Stream, {
  ...lifecycleMethods,
  ...writeMethods,

  pipe() {
    fail(this, errors().cannotPipe());
  },

  [Symbol.asyncDispose]() {
    return require('internal/stream/destroy').dispose(this, this.writableFinished);
  },
});

defineAccessors(Writable, writeAccessors);
defineAccessors(Writable, {
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished;
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(destroyed) {
    if (this._writableState) this._writableState.destroyed = Boolean(destroyed);
  },
});

// A Duplex inherits from Readable, and counts as a Writable all the same.
const inheritsFrom = Function.prototype[Symbol.hasInstance];
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return inheritsFrom.call(this, object) || (this === Writable && object?._writableState instanceof WritableState);
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require('internal/stream/web-adapters').writableFromWeb(stream, options),
  toWeb: (stream) => require('internal/stream/web-adapters').writableToWeb(stream),
});

module.exports = { Writable, adoptWriteMethods, writeAccessors, writeMethods };
