// The program's own steps in both loaders: `module.registerHooks` and `module.register`.
// The loaders come here only once this file is loaded, so a program with no hooks pays nothing.
const { isAbsolute } = require('path');
const { isBuiltin, requireBuiltin, withoutScheme } = require('internal/builtin-names');
const { validateFunction, validateObject } = require('internal/validators');
const { Module, loadResolved } = require('internal/modules/cjs');
const { toFileUrl, toPath } = require('internal/modules/file-urls');
const { runChain } = require('internal/modules/hook-chain');
const defaults = require('internal/modules/hook-defaults');
const { conditionsOf, withConditions } = require('internal/modules/package-maps');

const registered = new Set();
/** What ends the chains for import: the defaults, or the thread of `register`. */
let importSteps = defaults;
/** By file name, what is known of a module that is about to be loaded: its `url`, `format` and perhaps `source`. */
const expected = new Map();

function registerHooks(hooks) {
  validateObject(hooks, 'hooks');
  const { resolve, load } = hooks;
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const handle = { resolve, load };
  Object.defineProperty(handle, 'deregister', { value: () => void registered.delete(handle) });
  registered.add(Object.freeze(handle));
  return handle;
}

function register(specifier, parentURL, options) {
  if (Object(parentURL) === parentURL && parentURL.href === undefined)
    [parentURL, options] = [parentURL.parentURL, parentURL];
  const thread = require('internal/modules/hook-thread-client');
  thread.register(`${specifier}`, `${parentURL ?? 'data:'}`, options?.data, options?.transferList ?? []);
  importSteps = thread;
}

function run(step, byDefault, subject, context) {
  const hooks = [...registered].map((hooks) => hooks[step]).filter(Boolean);
  return runChain(step, hooks, byDefault, subject, context);
}

const resolveImport = (specifier, parentURL, importAttributes) =>
  run('resolve', importSteps.resolve, specifier, { conditions: conditionsOf('import'), importAttributes, parentURL });

function loadImport(url, format, importAttributes) {
  const loaded = run('load', importSteps.load, url, { conditions: conditionsOf('import'), format, importAttributes });
  return { format: loaded.format, source: loaded.source == null ? undefined : defaults.asText(loaded.source) };
}

function urlOf(filename) {
  if (isBuiltin(filename)) return `node:${withoutScheme(filename)}`;
  return isAbsolute(filename) ? toFileUrl(filename) : filename;
}

const filenameOf = (url) => (url.startsWith('file:') ? toPath(url) : url);

function resolveRequire(request, parent, isMain, options) {
  // A program that replaces _resolveFilename may give a name that no URL leads back to.
  const filenames = new Map();
  const byDefault = (specifier, { conditions }) => {
    const find = () => Module._resolveFilename(specifier, parent, isMain, options);
    const filename = withConditions('require', conditions, find);
    filenames.set(urlOf(filename), filename);
    return { url: urlOf(filename) };
  };
  const parentURL = parent?.filename ? urlOf(parent.filename) : undefined;
  const context = { conditions: conditionsOf('require'), importAttributes: undefined, parentURL };
  const { url, format } = run('resolve', byDefault, request, context);
  return { url, format, filename: filenames.get(url) ?? filenameOf(url) };
}

function runRequireLoad(url, format, byDefault) {
  return run('load', byDefault, url, { conditions: conditionsOf('require'), format, importAttributes: undefined });
}

/** Loads `filename` as CommonJS does, with what `known` says of it in place of what the file would. */
function loadExpected(filename, known, parent, isMain) {
  expected.set(filename, known);
  try {
    return loadResolved(filename, parent, isMain);
  } finally {
    expected.delete(filename);
  }
}

function requireThroughHooks(request, parent, isMain) {
  const { url, format, filename } = resolveRequire(request, parent, isMain);
  if (!isBuiltin(filename)) return loadExpected(filename, { url, format }, parent, isMain);
  if (Module._cache[filename] !== undefined) return Module._cache[filename].exports;
  const loaded = runRequireLoad(url, 'builtin', () => ({ format: 'builtin', source: null }));
  if (loaded.format === 'builtin') return requireBuiltin(filename);
  const replacement = (Module._cache[filename] = new Module(filename, parent));
  replacement._compile(defaults.asText(loaded.source), filename, loaded.format);
  replacement.loaded = true;
  return replacement.exports;
}

/** The source and format of a file that CommonJS is loading. */
function loadRequired(filename, declared, read) {
  const known = expected.get(filename) ?? { url: urlOf(filename) };
  if (known.source !== undefined) return known;
  const byDefault = (url, { format }) => ({ format, source: read(url === known.url ? filename : filenameOf(url)) });
  const { format, source } = runRequireLoad(known.url, known.format ?? declared, byDefault);
  return { format: format ?? undefined, source: defaults.asText(source) };
}

module.exports = {
  loadExpected,
  loadImport,
  loadRequired,
  register,
  registerHooks,
  requireThroughHooks,
  resolveImport,
  resolveRequire,
};
