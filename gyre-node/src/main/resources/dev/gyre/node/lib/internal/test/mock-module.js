// mock.module(): a stand-in for a module, in both loaders.
const { isBuiltin, withoutScheme } = require('internal/builtin-names');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validators');
const { Module } = require('internal/modules/cjs');
const { resolveImport, substitutes, urlOfReferrer } = require('internal/modules/esm');
const { detectFormat, formatOfUrl, readUrl, synthetic } = require('internal/modules/esm-records');
const { toFileUrl } = require('internal/modules/file-urls');
const { asJavaScript } = require('internal/modules/formats');

/** By URL, what gives the value that `require` returns. */
const required = new Map();

function requiredUrl(request, parent, isMain) {
  if (isBuiltin(request)) return `node:${withoutScheme(request)}`;
  try {
    return toFileUrl(Module._resolveFilename(request, parent, isMain));
  } catch {
    return undefined; // A hook may yet find it, and otherwise the loader tells.
  }
}

const loadReal = Module._load;
Module._load = function _load(request, parent, isMain) {
  const substitute = required.size > 0 ? required.get(requiredUrl(request, parent, isMain)) : undefined;
  return substitute ? substitute() : loadReal.call(this, request, parent, isMain);
};

/** The exports as one object, with the default under that name. */
function exportsOf(options) {
  if ('exports' in options) {
    validateObject(options.exports, 'options.exports');
    const older = ['namedExports', 'defaultExport'].find((name) => name in options);
    if (older) throw invalidArgValue('options.exports', options.exports, `cannot be used with 'options.${older}'`);
    return options.exports;
  }
  const { namedExports = {} } = options;
  validateObject(namedExports, 'options.namedExports');
  const all = Object.defineProperties({}, Object.getOwnPropertyDescriptors(namedExports));
  if ('defaultExport' in options) all.default = options.defaultExport;
  return all;
}

/** CommonJS has one value, so the named exports become properties of the default. */
function asCommonJs(exported) {
  const whole = 'default' in exported ? exported.default : {};
  for (const name of Object.keys(exported).filter((key) => key !== 'default')) {
    if (Object(whole) !== whole) {
      throw new Error('Cannot create mock because named exports cannot be applied to the provided default export.');
    }
    Object.defineProperty(whole, name, Object.getOwnPropertyDescriptor(exported, name));
  }
  return whole;
}

function formatOf(url) {
  const declared = formatOfUrl(url);
  if (declared === null) return 'module';
  if (declared !== undefined && declared !== 'typescript') return declared.replace('-typescript', '');
  return detectFormat(asJavaScript(readUrl(url), url, declared).source, url);
}

function entryOf(url, format, exported) {
  if (format === 'module' || format === 'json') {
    return synthetic(url, format === 'json' ? format : 'mock', Object.keys(exported), () => (name) => exported[name]);
  }
  return synthetic(url, 'mock', ['default', 'module.exports', ...Object.keys(exported)], () => {
    const whole = asCommonJs(exported);
    return (name) => (name === 'default' || name === 'module.exports' ? whole : exported[name]);
  });
}

function remembered(make) {
  let made;
  return () => (made ??= make());
}

class MockModuleContext {
  #url;

  /** A relative specifier starts from `callerFile`. */
  constructor(specifier, options, callerFile) {
    if (!(specifier instanceof require('url').URL)) validateString(specifier, 'specifier');
    validateObject(options, 'options');
    const { cache = false } = options;
    validateBoolean(cache, 'options.cache');
    const exported = exportsOf(options);
    const url = resolveImport(`${specifier}`, urlOfReferrer(callerFile));
    if (required.has(url)) {
      const message = `Invalid state: Cannot mock '${specifier}'. The module is already mocked.`;
      throw codedError(Error, 'ERR_INVALID_STATE', message);
    }
    const format = formatOf(url);
    const cached = cache ? remembered : (make) => make;
    substitutes.set(
      url,
      cached(() => entryOf(url, format, exported)),
    );
    required.set(
      url,
      cached(() => asCommonJs(exported)),
    );
    this.#url = url;
  }

  restore() {
    substitutes.delete(this.#url);
    required.delete(this.#url);
    this.#url = undefined;
  }
}

module.exports = { MockModuleContext };
