const { captureContext, runInContext } = require('internal/async-context');
const { part } = require('internal/stream/library');

const { kIsWritable } = part('utils');
const whenFinished = part('end-of-stream');

/** The callback runs in the asynchronous context of this call, not that of whatever ends the stream. */
function finished(stream, ...rest) {
  const position = rest.length === 1 ? 0 : 1;
  const callback = rest[position];
  const context = captureContext();
  if (typeof callback === 'function') {
    rest[position] = (...results) => runInContext(context, () => callback.apply(stream, results));
  }
  const state = stream?._writableState;
  if (!state?.ending || !(state.pendingcb > 0) || state.destroyed || state.errored)
    return whenFinished(stream, ...rest);

  // The package would take the stream for finished because `end` was called, though writes are outstanding.
  stream[kIsWritable] = true;
  try {
    return whenFinished(stream, ...rest);
  } finally {
    delete stream[kIsWritable];
  }
}

Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), { value: whenFinished.finished });
finished.finished = whenFinished.finished;

module.exports = finished;
