const { captureContext, runInContext } = require('internal/async-context');
const { part } = require('internal/stream/library');

const whenFinished = part('end-of-stream');

/** The callback runs in the asynchronous context of this call, not that of whatever ends the stream. */
function finished(stream, ...rest) {
  const position = rest.length === 1 ? 0 : 1;
  const callback = rest[position];
  const context = captureContext();
  if (typeof callback === 'function') {
    rest[position] = (...results) => runInContext(context, () => callback.apply(stream, results));
  }
  return whenFinished(stream, ...rest);
}

Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), { value: whenFinished.finished });
finished.finished = whenFinished.finished;

module.exports = finished;
