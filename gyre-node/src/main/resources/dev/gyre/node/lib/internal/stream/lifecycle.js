// How a stream is constructed, fails and closes. The two sides of a Duplex go through these together.
const errors = () => require('internal/stream/errors');

/** For each stream destroyed while its `_construct` was at work, the rest of that `destroy`. */
const postponed = new WeakMap();

const eitherSide = (stream) => stream._writableState ?? stream._readableState;

function isDestroyed({ _readableState: input, _writableState: output }) {
  return Boolean(input?.destroyed || output?.destroyed);
}

/** The first error is the one that a stream keeps. */
function keepError({ _readableState: input, _writableState: output }, error) {
  if (!error) return;
  // Until its stack is written, an error holds on to every receiver on it.
  void error.stack;
  if (input) input.errored ||= error;
  if (output) output.errored ||= error;
}

function emitError(stream, error) {
  const { _readableState: input, _writableState: output } = stream;
  if (input?.errorEmitted || output?.errorEmitted) return;
  if (input) input.errorEmitted = true;
  if (output) output.errorEmitted = true;
  stream.emit('error', error);
}

function emitLastEvents(stream, error) {
  if (error) emitError(stream, error);
  const { _readableState: input, _writableState: output } = stream;
  if (input) input.closeEmitted = true;
  if (output) output.closeEmitted = true;
  if (input?.emitClose || output?.emitClose) stream.emit('close');
}

function release(stream, reason, callback) {
  let released = false;
  function onReleased(error) {
    if (released) return;
    released = true;
    keepError(stream, error);
    const { _readableState: input, _writableState: output } = stream;
    if (input) input.closed = true;
    if (output) output.closed = true;
    if (typeof callback === 'function') callback(error);
    process.nextTick(emitLastEvents, stream, error);
  }
  try {
    stream._destroy(reason || null, onReleased);
  } catch (error) {
    onReleased(error);
  }
}

function destroy(reason, callback) {
  if (isDestroyed(this)) {
    if (typeof callback === 'function') callback();
    return this;
  }
  keepError(this, reason);
  const { _readableState: input, _writableState: output } = this;
  if (input) input.destroyed = true;
  if (output) output.destroyed = true;
  if (eitherSide(this).constructed) release(this, reason, callback);
  else postponed.set(this, { reason, callback });
  return this;
}

/** Destroys the stream, or without `autoDestroy` only reports the error; `later` keeps that out of the caller's call. */
function fail(stream, error, later) {
  if (isDestroyed(stream)) return;
  if (stream._readableState?.autoDestroy || stream._writableState?.autoDestroy) {
    stream.destroy(error);
  } else if (error) {
    keepError(stream, error);
    if (later) process.nextTick(emitError, stream, error);
    else emitError(stream, error);
  }
}

function setConstructed({ _readableState: input, _writableState: output }, constructed) {
  if (input) input.constructed = constructed;
  if (output) output.constructed = constructed;
}

function runConstruct(stream, start) {
  let answered = false;
  function settle(error) {
    if (answered) return fail(stream, error ?? errors().calledTwice());
    answered = true;
    setConstructed(stream, true);
    if (!eitherSide(stream).destroyed) return error ? fail(stream, error, true) : start(stream);
    const destruction = postponed.get(stream);
    postponed.delete(stream);
    return destruction && release(stream, errors().combined(destruction.reason, error), destruction.callback);
  }
  try {
    stream._construct((error) => process.nextTick(settle, error));
  } catch (error) {
    process.nextTick(settle, error);
  }
}

/** The last step of a constructor. A stream with a `_construct` is held back until that is done, and then given to `start`. */
function begin(stream, options, start) {
  if (typeof options.destroy === 'function') stream._destroy = options.destroy;
  if (typeof options.construct === 'function') stream._construct = options.construct;
  if (options.signal) require('internal/stream/abort-signal').addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  setConstructed(stream, false);
  process.nextTick(runConstruct, stream, start);
}

/** Makes a closed stream usable again, as a socket that connects twice needs. */
function undestroy() {
  this._readableState?.reopen();
  this._writableState?.reopen();
}

const lifecycleMethods = {
  destroy,
  _undestroy: undestroy,
  _destroy(error, callback) {
    callback(error);
  },
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
};

module.exports = { begin, destroy, fail, keepError, lifecycleMethods };
