// Holds rejected promises for the loop, which knows them by number and decides when they are reported.
const { captureContext, enterContext } = require('internal/async-context');

const [UNHANDLED, HANDLED, REJECTED_AGAIN] = [0, 1, 2];
const uncaught = () => require('internal/process/uncaught');
const numbers = new WeakMap();
const unreported = new Map();
let lastNumber = 0;
let loop;

function take(number) {
  const rejection = unreported.get(number);
  unreported.delete(number);
  enterContext(rejection.context);
  return rejection;
}

function onUnhandled(number) {
  const { promise, reason } = take(number);
  uncaught().onUnhandledRejection(promise, reason);
}

const onHandledLate = (number) => uncaught().onRejectionHandled(take(number).promise);

module.exports = function onRejection(event, promise, value) {
  if (event === UNHANDLED) {
    loop ??= binding('Rejections').open(onUnhandled, onHandledLate);
    loop.rejected(++lastNumber);
    numbers.set(promise, lastNumber);
    unreported.set(lastNumber, { promise, reason: value, context: captureContext() });
  } else if (event === HANDLED) {
    const number = numbers.get(promise);
    if (number === undefined) return;
    if (!unreported.delete(number)) unreported.set(number, { promise, context: undefined });
    loop.handled(number);
  } else if (process.listenerCount('multipleResolves') > 0) {
    uncaught().onSettledAgain(event === REJECTED_AGAIN ? 'reject' : 'resolve', promise, value);
  }
};
