const { lazyProperties } = require('internal/lazy');

const PARTS = {
  'internal/util/abort': ['aborted'],
  'internal/abort-transfer': ['transferableAbortController', 'transferableAbortSignal'],
  'internal/util/call-sites': ['getCallSites'],
  'internal/util/callbacks': ['callbackify', 'promisify'],
  'internal/util/debuglog': ['debug', 'debuglog'],
  'internal/util/deep-equal': ['isDeepStrictEqual'],
  'internal/util/deprecate': ['deprecate'],
  'internal/util/diff': ['diff'],
  'internal/util/inspect': ['format', 'formatWithOptions', 'inspect'],
  'internal/util/mime': ['MIMEParams', 'MIMEType'],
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
  'internal/text-codecs': ['TextDecoder', 'TextEncoder'],
};

const loaders = {
  types: () => require('util/types'),
  isArray: () =>
    exports.deprecate(
      Array.isArray,
      'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
      'DEP0044',
    ),
  _extend: () =>
    exports.deprecate(_extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
};
for (const id in PARTS) for (const name of PARTS[id]) loaders[name] = () => require(id)[name];
lazyProperties(exports, loaders, { enumerable: true });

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
