// The context is a Map from each AsyncLocalStorage to its store, or undefined.
const { get: captureContext, set: enterContext } = binding('engine.AsyncContext');

function runInContext(context, fn, ...args) {
  const outer = captureContext();
  if (context === undefined && outer === undefined && !module.exports.isInUse) return fn(...args);
  enterContext(context);
  try {
    return fn(...args);
  } finally {
    enterContext(outer);
  }
}

/** `fn`, to be run in the context that is current now. */
function keepContext(fn) {
  const context = captureContext();
  return (...args) => runInContext(context, fn, ...args);
}

module.exports = { captureContext, keepContext, enterContext, runInContext, isInUse: false };
