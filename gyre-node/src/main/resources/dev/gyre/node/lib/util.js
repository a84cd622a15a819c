const { lazyProperties } = require('internal/lazy');

// `import` reads every export, so a plain function is a stand-in that loads its file only when called.
const FUNCTIONS = {
  'internal/abort-transfer': ['transferableAbortController', 'transferableAbortSignal'],
  'internal/util/abort': ['aborted'],
  'internal/util/callbacks': ['callbackify'],
  'internal/util/debuglog': ['debug', 'debuglog'],
  'internal/util/deep-equal': ['isDeepStrictEqual'],
  'internal/util/deprecate': ['deprecate'],
  'internal/util/diff': ['diff'],
  'internal/util/inspect': ['format', 'formatWithOptions'],
  'internal/util/parse-args': ['parseArgs'],
  'internal/util/parse-env': ['parseEnv'],
  'internal/util/style-text': ['styleText'],
  'internal/util/system-errors': [
    '_errnoException',
    '_exceptionWithHostPort',
    'convertProcessSignalToExitCode',
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
  ],
  'internal/util/terminal-text': ['stripVTControlCharacters'],
};
for (const id in FUNCTIONS) {
  for (const name of FUNCTIONS[id]) Object.assign(exports, { [name]: (...args) => require(id)[name](...args) });
}

const deprecated = (fn, name, replacement, code) =>
  exports.deprecate(fn, `The \`util.${name}\` API is deprecated. Please use ${replacement} instead.`, code);

lazyProperties(exports, {
  getCallSites: () => require('internal/util/call-sites').getCallSites,
  inspect: () => require('internal/util/inspect').inspect,
  promisify: () => require('internal/util/callbacks').promisify,
  types: () => require('util/types'),
  MIMEParams: () => require('internal/util/mime').MIMEParams,
  MIMEType: () => require('internal/util/mime').MIMEType,
  TextDecoder: () => require('internal/text-codecs').TextDecoder,
  TextEncoder: () => require('internal/text-codecs').TextEncoder,
  isArray: () => deprecated(Array.isArray, 'isArray', '`Array.isArray()`', 'DEP0044'),
  _extend: () => deprecated(_extend, '_extend', 'Object.assign()', 'DEP0060'),
});

function _extend(target, source) {
  return typeof source === 'object' ? Object.assign(target, source) : target;
}

exports.inherits = function inherits(ctor, superCtor) {
  const refuse = (name, type, value) => {
    throw require('internal/errors').invalidArgType(name, type, value);
  };
  if (ctor == null) refuse('ctor', 'Function', ctor);
  if (superCtor == null) refuse('superCtor', 'Function', superCtor);
  if (superCtor.prototype === undefined) refuse('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(ctor, 'super_', { value: superCtor, writable: true, configurable: true });
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
};

exports.toUSVString = (input) => `${input}`.toWellFormed();
