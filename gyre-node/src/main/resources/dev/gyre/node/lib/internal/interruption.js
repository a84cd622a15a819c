// Calls that another thread may stop. What they give or throw stays here: Java would hold it until its next collection.
const { captureContext, enterContext } = require('internal/async-context');
const native = binding('Interruption');

function stoppable(start, fn) {
  let outcome;
  let threw = false;
  let context = captureContext();
  try {
    start(() => {
      try {
        outcome = fn();
      } catch (error) {
        [outcome, threw] = [error, true];
      }
      context = captureContext();
    });
  } finally {
    enterContext(context);
  }
  if (threw) throw outcome;
  return outcome;
}

exports.callWithin = (millis, fn) => stoppable((run) => native.callWithin(millis, run), fn);
exports.callUntilSigint = (fn) => stoppable(native.callUntilSigint, fn);
