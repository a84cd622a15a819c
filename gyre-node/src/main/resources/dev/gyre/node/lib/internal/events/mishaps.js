// What an emitter does when something has gone wrong.
const { codedError } = require('internal/errors');

const kRejection = Symbol.for('nodejs.rejection');

function warnOfLeak(emitter, type, listeners, limit) {
  listeners.warned = true;
  const count = listeners.length;
  const described = require('util').inspect(emitter, { depth: -1 });
  const message =
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${described}. ` +
    `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`;
  process.emitWarning(Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/** What to throw for an 'error' event that nobody hears and whose value is not an error. */
function unhandledError(context) {
  let described;
  try {
    described = require('util').inspect(context);
  } catch {
    described = context;
  }
  return codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${described})`, { context });
}

/** Turns the rejection of what a listener returned into an 'error' event. `flag` is the emitter's switch for that. */
function captureRejection(emitter, flag, result, name, args) {
  function report(error) {
    if (typeof emitter[kRejection] === 'function') {
      emitter[kRejection](error, name, ...args);
      return;
    }
    // An 'error' listener that rejects would otherwise be called for ever.
    const capturing = emitter[flag];
    emitter[flag] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[flag] = capturing;
    }
  }

  try {
    const { then } = result;
    if (typeof then === 'function') then.call(result, undefined, (error) => process.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { warnOfLeak, unhandledError, captureRejection };
