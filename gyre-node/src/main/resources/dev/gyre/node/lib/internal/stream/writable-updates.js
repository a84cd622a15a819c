// How Node 24's Writable differs from readable-stream's.
const { once, part } = require('internal/stream/library');

const kExtra = Symbol('kExtra');
const NO_CALLBACK = () => {};

/** Node 24 emits 'finish' a tick after the last write's callback, where the package would at once. */
function delayingFinish(state, callback) {
  return (error) => {
    callback(error ?? null);
    const { stream, proceed } = state[kExtra];
    if (error || !state.ending || state.pendingcb > 0 || stream._final || proceed === undefined) return;
    state.pendingcb++;
    process.nextTick(() => {
      state.pendingcb--;
      proceed();
    });
  };
}

/** Writes in a row with one callback share a tick, so they must share its wrapper too. */
function wrappedCallback(state, callback) {
  const extra = state[kExtra];
  if (extra.callback !== callback) {
    extra.callback = callback;
    extra.wrapper = delayingFinish(state, callback);
  }
  return extra.wrapper;
}

/** `proceed` is the package's function that writes what is buffered, and finishes the stream if it can. */
function updateWritableState(stream, proceed) {
  const state = stream._writableState;
  if (state[kExtra] !== undefined) return;
  state[kExtra] = { stream, proceed, refusals: 0, owedDrain: false, callback: undefined, wrapper: undefined };
  // An object has no encoding, unless its writer names one.
  if (state.objectMode) state.defaultEncoding = undefined;

  const { onwrite } = state;
  state.onwrite = (error) => {
    // A callback without parameters is the stand-in for none, and has not been wrapped.
    if (state.ending && !state.sync && state.writecb?.length === 0)
      state.writecb = delayingFinish(state, state.writecb);
    const unwatched = state.writecb === NO_CALLBACK && !(state[kExtra].owedDrain || state.ending || state.destroyed);
    if (error || !state.sync || !unwatched || state.buffered.length > 0) return onwrite(error);
    // No tick is spent on a write that is over at once and that nobody waits for.
    state.length -= state.writelen;
    state.writelen = 0;
    state.writecb = null;
    state.writing = false;
    state.pendingcb--;
    return undefined;
  };
}

function updateWritable({ prototype }) {
  const { write, end } = prototype;

  prototype.write = function (chunk, encodingOrCallback, callbackAfterEncoding) {
    const state = this._writableState;
    const omitsEncoding = typeof encodingOrCallback === 'function';
    const encoding = omitsEncoding ? undefined : encodingOrCallback;
    const callback = omitsEncoding ? encodingOrCallback : callbackAfterEncoding;
    updateWritableState(this);
    const extra = state[kExtra];
    const { needDrain, ending } = state;
    extra.owedDrain = needDrain;
    const { refusals } = extra;
    const done = typeof callback === 'function' ? wrappedCallback(state, callback) : NO_CALLBACK;
    if (write.call(this, chunk, encoding, done)) return true;

    // The package judges the buffer before `_write`, which may well empty it. Node 24 judges it afterwards.
    if (ending || (state.length >= state.highWaterMark && state.length > 0)) {
      extra.refusals++;
      return false;
    }
    if (extra.refusals === refusals) state.needDrain = needDrain;
    return !state.errored && !state.destroyed;
  };

  const updatedWrite = prototype.write;

  prototype.end = function (...args) {
    const state = this._writableState;
    const position = args.findIndex((value) => typeof value === 'function');
    if (position !== 0 && args[0] != null && !state.ending && !state.destroyed) {
      updatedWrite.call(this, args[0], position === 1 ? undefined : args[1]);
      args[0] = null;
    }
    if (position < 0) return end.apply(this, args);
    const callback = once((error) => args[position](error ?? null));
    end.apply(this, args.with(position, callback));
    // The package forgets the callback of a stream that had failed, or that fails inside this call.
    if (state.errored) process.nextTick(callback, state.errored);
    return this;
  };

  prototype[Symbol.asyncDispose] = async function () {
    const { AbortError } = require('internal/errors');
    const reason = this.destroyed || this.writableFinished ? null : new AbortError();
    if (!this.destroyed) this.destroy(reason);
    const error = await new Promise((resolve) => part('end-of-stream')(this, resolve));
    if (error && error.name !== 'AbortError') throw error;
  };
}

module.exports = { updateWritable, updateWritableState };
