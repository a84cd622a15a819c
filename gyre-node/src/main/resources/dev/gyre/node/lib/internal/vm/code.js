// What vm's scripts, functions and modules have in common.
const { invalidArgType } = require('internal/errors');
const { callUntilSigint, callWithin } = require('internal/interruption');
const { validateBoolean, validateInt32, validateString, validateUint32 } = require('internal/validators');
const native = binding('engine.Scripts');

/** The realm of each contextified object. */
const realms = new WeakMap();

function realmOf(context, name = 'contextifiedObject') {
  if (typeof context !== 'object' || context === null) throw invalidArgType(name, 'Object', context);
  if (!realms.has(context)) throw invalidArgType(name, name.includes('.') ? 'Context' : 'vm.Context', context);
  return realms.get(context);
}

/** Gives what runs an action under the options' limits. */
function limitsOf({ timeout, breakOnSigint = false }) {
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  if (timeout !== undefined) validateUint32(timeout, 'options.timeout', 1);
  return (action) => {
    const timed = timeout === undefined ? action : () => callWithin(timeout, action);
    return breakOnSigint ? callUntilSigint(timed) : timed();
  };
}

function cacheOf({ cachedData: view }) {
  if (view === undefined) return undefined;
  if (!ArrayBuffer.isView(view)) throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], view);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice().buffer;
}

function settingsOf(options, defaultName) {
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  validateBoolean(produceCachedData, 'options.produceCachedData');
  return { filename, offsets: [lineOffset, columnOffset], cache: cacheOf(options) };
}

/** Empty where the engine has no code cache. */
const cachedDataOf = (code) => require('buffer').Buffer.from(native.codeCache(code) ?? []);

function reportCache(target, code, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) {
    target.cachedDataRejected = !native.isFromCache(code);
  } else if (produceCachedData) {
    const made = cachedDataOf(code);
    if (made.length > 0) target.cachedData = made;
    target.cachedDataProduced = made.length > 0;
  }
}

function showingErrors(action) {
  try {
    return action();
  } catch (error) {
    if (binding('engine.Values').brandOf(error) === 'Error') require('internal/process/error-report').addExcerpt(error);
    throw error;
  }
}

module.exports = {
  cachedDataOf,
  limitsOf,
  realmOf,
  realms,
  reportCache,
  settingsOf,
  showingErrors,
};
