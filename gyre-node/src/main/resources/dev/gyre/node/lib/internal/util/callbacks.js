const { validateFunction } = require('internal/validators');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

const markAsPromisified = (fn) => Object.defineProperty(fn, CUSTOM, { value: fn, configurable: true });

/** A built-in whose callback gets several results names them in an array under this key. */
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[CUSTOM];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markAsPromisified(custom);
  }
  const names = original[RESULT_NAMES];
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      const returned = Reflect.apply(original, this, [
        ...args,
        (error, ...results) => {
          if (error) reject(error);
          else if (names && results.length > 1) resolve(Object.fromEntries(names.map((name, i) => [name, results[i]])));
          else resolve(results[0]);
        },
      ]);
      if (returned instanceof Promise) {
        const warning = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(warning, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markAsPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

function reportRejection(callback, reason) {
  if (reason) return callback(reason);
  const { codedError } = require('internal/errors');
  const error = codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value', { reason });
  Error.captureStackTrace(error, reportRejection);
  return callback(error);
}

function callbackify(original) {
  validateFunction(original, 'original');
  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    // On a tick, so that what the callback throws is an uncaught exception and not a rejection.
    Reflect.apply(original, this, args).then(
      (result) => process.nextTick(callback, null, result),
      (reason) => process.nextTick(reportRejection, callback, reason),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

module.exports = { callbackify, promisify };
