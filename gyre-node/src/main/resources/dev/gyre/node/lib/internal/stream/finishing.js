// From `end()` through `_final` to 'finish'.
const { fail } = require('internal/stream/lifecycle');

const errors = () => require('internal/stream/errors');

function canFinish(state) {
  if (!state.ending || state.finished || !state.constructed) return false;
  if (state.destroyed || state.errored || state.errorEmitted || state.closeEmitted) return false;
  return state.length === 0 && !state.writing && !state.bufferProcessing && state.buffered.length === 0;
}

/** Returns the error for the callback of `end`, if it comes too late. */
function markEnded(stream, state) {
  if (state.ending || state.errored) {
    if (state.finished) return errors().alreadyFinished();
    return state.destroyed ? errors().destroyed('end') : null;
  }
  state.ending = true;
  finishIfDone(stream, state, true);
  state.ended = true;
  return null;
}

function whenEnded(state, callback, error) {
  if (error || state.errored || state.finished) process.nextTick(callback, error || state.errored);
  else (state.endCallbacks ??= []).push(callback);
}

function callEndCallbacks(state, error) {
  const callbacks = state.endCallbacks;
  if (callbacks === null) return;
  state.endCallbacks = null;
  for (const callback of callbacks) callback(error);
}

/** `later` puts 'finish' off by a tick. */
function finishIfDone(stream, state, later) {
  if (!canFinish(state)) return;
  if (!state.finalCalled && !state.prefinished) {
    state.finalCalled = true;
    if (typeof stream._final === 'function') runFinal(stream, state);
    else emitPrefinish(stream, state);
  }
  if (state.pendingcb !== 0) return;
  state.pendingcb++;
  if (later) process.nextTick(finishUnlessFailed, stream, state);
  else finishUnlessFailed(stream, state);
}

function emitPrefinish(stream, state) {
  state.prefinished = true;
  stream.emit('prefinish');
}

function runFinal(stream, state) {
  function onFinal(error) {
    if (state.prefinished) {
      fail(stream, error ?? errors().calledTwice());
      return;
    }
    state.pendingcb--;
    if (error) {
      callEndCallbacks(state, error);
      fail(stream, error, state.sync);
    } else if (canFinish(state)) {
      emitPrefinish(stream, state);
      state.pendingcb++;
      process.nextTick(finish, stream, state);
    }
  }
  state.pendingcb++;
  state.sync = true;
  try {
    stream._final(onFinal);
  } catch (error) {
    onFinal(error);
  }
  state.sync = false;
}

function finishUnlessFailed(stream, state) {
  if (canFinish(state)) finish(stream, state);
  else state.pendingcb--;
}

function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  callEndCallbacks(state, null);
  stream.emit('finish');
  const input = stream._readableState;
  if (state.autoDestroy && (!input || (input.autoDestroy && (input.endEmitted || input.readable === false)))) {
    stream.destroy();
  }
}

module.exports = { callEndCallbacks, finishIfDone, markEnded, whenEnded };
