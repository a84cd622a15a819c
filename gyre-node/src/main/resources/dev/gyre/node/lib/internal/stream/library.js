// Loads files of the readable-stream package, with Gyre's own modules in place of its polyfills.
const { loadLibrary } = require('internal/libraries');

const errors = () => require('internal/errors');
const validators = () => require('internal/validators');

/** The package makes its errors with `new`, which gives whatever object the function returns. */
const viaNew = (make) =>
  function (...args) {
    return make(...args);
  };
const coded = (Class, code, message) => viaNew((...args) => errors().codedError(Class, code, message(...args)));

const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: (method) => `The ${method} method is not implemented`,
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: (method) => `Cannot call ${method} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: () => 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: (method) => `Cannot call ${method} after a stream was destroyed`,
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: () => 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: () => 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: () => 'write after end',
};

const CHUNK_TYPES = ['string', 'Buffer', 'TypedArray', 'DataView'];

const codes = {
  ERR_INVALID_ARG_TYPE: viaNew((name, expected, actual) =>
    errors().invalidArgType(name, name === 'chunk' ? CHUNK_TYPES : expected, actual),
  ),
  ERR_INVALID_ARG_VALUE: viaNew((name, value, reason) => errors().invalidArgValue(name, value, reason)),
  ERR_MISSING_ARGS: viaNew((...names) => errors().missingArgs(...names)),
  ERR_OUT_OF_RANGE: viaNew((name, range, value) => errors().outOfRange(name, range, value)),
  ERR_STREAM_NULL_VALUES: coded(TypeError, 'ERR_STREAM_NULL_VALUES', () => 'May not write null values to stream'),
  ERR_UNKNOWN_ENCODING: coded(TypeError, 'ERR_UNKNOWN_ENCODING', (name) =>
    require('util').format('Unknown encoding: %s', name),
  ),
  ERR_INVALID_RETURN_VALUE: coded(
    TypeError,
    'ERR_INVALID_RETURN_VALUE',
    (expected, name, value) =>
      `Expected ${expected} to be returned from the "${name}" function but got ${errors().describeValue(value)}.`,
  ),
};
for (const [code, message] of Object.entries(MESSAGES)) codes[code] = coded(Error, code, message);

function aggregateTwoErrors(inner, outer) {
  if (!inner || !outer || inner === outer) return inner || outer;
  if (!Array.isArray(outer.errors)) {
    return Object.assign(new AggregateError([outer, inner], outer.message), { code: outer.code });
  }
  outer.errors.push(inner);
  return outer;
}

function once(callback) {
  let called = false;
  return function (...args) {
    if (called) return;
    called = true;
    callback.apply(this, args);
  };
}

const ignore = () => {};
const abort = () => require('internal/abort');

const replacements = {
  'abort-controller': abort,
  'string_decoder/': () => ({ StringDecoder: viaNew((name) => new (require('string_decoder').StringDecoder)(name)) }),
  'lib/ours/errors.js': () => ({
    codes,
    aggregateTwoErrors,
    AbortError: viaNew((message, options) => new (errors().AbortError)(message, options)),
  }),
  'lib/internal/validators.js': validators,
  'lib/ours/util.js': () => ({
    kEmptyObject: Object.freeze({ __proto__: null }),
    once,
    debuglog: () => ignore,
    deprecate: (method) => method,
    createDeferredPromise: () => Promise.withResolvers(),
    inspect: (value, options) => require('util').inspect(value, options),
    addAbortListener: (signal, listener) => require('events').addAbortListener(signal, listener),
    AbortSignalAny: (signals) => abort().AbortSignal.any(signals),
  }),
};

/** A file of the package's `lib/internal/streams/`, by its name without `.js`. */
const part = (name) => loadLibrary('readable-stream', `lib/internal/streams/${name}.js`, replacements);

module.exports = { part, codes, once };
