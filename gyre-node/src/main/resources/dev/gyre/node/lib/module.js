const path = require('path');
const { builtinModules, isBuiltin } = require('internal/builtin-names');
const { Module, makeRequire, moduleInDirectory } = require('internal/modules/cjs');
const { kindOf } = require('internal/modules/files');

const errors = () => require('internal/errors');
const sourceMaps = () => require('internal/source-maps/registry');
const hooks = () => require('internal/modules/hooks');

function createRequire(filename) {
  const location = typeof filename === 'object' ? filename?.href : filename;
  const isUrl = typeof location === 'string' && location.startsWith('file:');
  if (!isUrl && !(typeof filename === 'string' && path.isAbsolute(filename))) {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw errors().invalidArgValue('filename', filename, reason);
  }
  const file = isUrl ? require('internal/modules/file-urls').toPath(location) : filename;
  const named = file.endsWith('/') ? `${file}noop.js` : file;
  return makeRequire(moduleInDirectory(path.dirname(named), named));
}

const compileCacheStatus = Object.freeze({ __proto__: null, FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });

module.exports = Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtinModules]),
  isBuiltin,
  createRequire,
  syncBuiltinESMExports: () => require('internal/modules/esm-records').syncBuiltinExports(),
  constants: Object.freeze({ __proto__: null, compileCacheStatus }),
  enableCompileCache: () => ({ status: compileCacheStatus.DISABLED }),
  getCompileCacheDir: () => undefined,
  // vitest's workers call this, since they are killed rather than left to end.
  flushCompileCache: () => binding('engine.Scripts').saveCode?.(),
  _stat: (file) => ({ file: 0, directory: 1 })[kindOf(path.resolve(file))] ?? -2,
  _preloadModules: (ids) => ids?.forEach((id) => moduleInDirectory(process.cwd(), 'internal/preload').require(id)),
  getSourceMapsSupport: () => sourceMaps().getSourceMapsSupport(),
  setSourceMapsSupport: (enabled, options) => sourceMaps().setSourceMapsSupport(enabled, options),
  findSourceMap: (name) => sourceMaps().findSourceMap(name),
  register: (specifier, parentURL, options) => hooks().register(specifier, parentURL, options),
  registerHooks: (steps) => hooks().registerHooks(steps),
  stripTypeScriptTypes: (code, options) => require('internal/modules/typescript').stripTypeScriptTypes(code, options),
});
require('internal/lazy').lazyExports(Module, 'internal/source-maps/source-map', 'SourceMap');
