// What becomes of an error that nothing caught, and of a rejection that nothing handled.
const { codedError, invalidArgType } = require('internal/errors');
const { emitExit } = require('internal/process/exit');
const flags = require('internal/flags');
const native = binding('Process');
const profile = binding('Profile');

const NO_HANDLER = 6;
const LISTENER_THREW = 7;
const rejectionIds = new WeakMap();
let lastRejectionId = 0;
let captureCallback = null;

const describe = (...details) => require('internal/process/error-report').describe(...details);

const takeTrace = (error) =>
  flags.has('--trace-uncaught') ? binding('engine.System').takeThrowTrace?.(error) : undefined;

/** `process._fatalException`: tells the listeners, and says whether one took the error. */
exports._fatalException = (error, fromPromise) => {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (captureCallback !== null) {
    captureCallback(error);
    return true;
  }
  if (process.emit('uncaughtException', error, origin)) return true;
  try {
    if (!process._exiting) process.exitCode = 1;
    emitExit(1);
  } catch {
    // The first error is the one to tell of.
  }
  return false;
};

/** Ends the program unless a listener takes the error. Monitoring tools wrap the function that asks them. */
function handle(error, fromPromise, findLocation) {
  if (!profile.uncaughtErrorEndsTheProgram) {
    // The stack of a script that did not parse has no line of that script.
    const place = error instanceof SyntaxError ? findLocation() : undefined;
    native.write(2, `Uncaught ${describe(error)}${place ? `    at ${place.slice(0, 3).join(':')}\n` : ''}`);
    return;
  }
  if (typeof process._fatalException !== 'function') {
    native.write(2, describe(error, findLocation()));
    native.exit(NO_HANDLER);
  }
  const trace = takeTrace(error);
  try {
    if (process._fatalException(error, fromPromise) !== false) return;
  } catch (secondError) {
    exports.report(secondError, require.locateError(secondError));
    native.exit(LISTENER_THREW);
  }
  exports.report(error, findLocation(), trace);
  native.exit(process.exitCode ?? 1);
}

// A worker replaces this, to tell its parent instead.
exports.report = (error, location, trace) =>
  native.write(2, `${describe(error, location, trace)}\nGyre, as Node.js ${process.version}\n`);

exports.onThrown = (error, locateThrow) => handle(error, /* fromPromise= */ false, locateThrow);

function asError(reason) {
  if (typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack')) return reason;
  const shown = typeof reason === 'string' ? reason : summarize(reason);
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting ' +
      `a promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`,
  );
  return Object.assign(error, { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}

function summarize(value) {
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return '[object Array]';
  return `#<${Object.getPrototypeOf(value)?.constructor?.name ?? 'Object'}>`;
}

function warnOfRejection(reason, id) {
  const type = 'UnhandledPromiseRejectionWarning';
  const hasStack = asError(reason) === reason && typeof reason.stack === 'string';
  process.emitWarning(hasStack ? reason.stack : summarize(reason), type);
  process.emitWarning(
    'Unhandled promise rejection. This error originated either by throwing inside of an async function without a ' +
      'catch block, or by rejecting a promise which was not handled with .catch(). To terminate the node process on ' +
      'unhandled promise rejection, use the CLI flag `--unhandled-rejections=strict` (see ' +
      `https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). (rejection id: ${id})`,
    type,
  );
}

exports.raiseRejection = (error) => {
  handle(error, /* fromPromise= */ true, () => require.locateError(error));
  binding('Scheduling').setImmediate(() => {}); // As after any uncaught error.
};

exports.onUnhandledRejection = (promise, reason) => {
  const id = ++lastRejectionId;
  rejectionIds.set(promise, id);
  const mode =
    flags.value('--unhandled-rejections') ?? (profile.unhandledRejectionIsUncaught ? 'throw' : 'warn-unless-heard');
  if (mode === 'strict') exports.raiseRejection(asError(reason));
  const heard = process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (heard && mode !== 'warn')) return;
  if (mode === 'throw') {
    exports.raiseRejection(asError(reason));
  } else {
    warnOfRejection(reason, id);
    if (mode === 'warn-with-error-code') process.exitCode = 1;
  }
};

exports.onRejectionHandled = (promise) => {
  if (!process.emit('rejectionHandled', promise) && profile.hasNodeApi) {
    const message = `Promise rejection was handled asynchronously (rejection id: ${rejectionIds.get(promise)})`;
    process.emitWarning(message, 'PromiseRejectionHandledWarning');
  }
};

let warnedOfMultipleResolves = false;

exports.onSettledAgain = (how, promise, value) =>
  process.nextTick(() => {
    if (process.emit('multipleResolves', how, promise, value) && !warnedOfMultipleResolves) {
      warnedOfMultipleResolves = true;
      process.emitWarning('The multipleResolves event has been deprecated.', 'DeprecationWarning', 'DEP0160');
    }
  });

exports.setUncaughtExceptionCaptureCallback = (callback) => {
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', ['Function', 'null'], callback);
  if (callback !== null && captureCallback !== null) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  captureCallback = callback;
};

exports.hasUncaughtExceptionCaptureCallback = () => captureCallback !== null;
