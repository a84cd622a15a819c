// CommonJS. Tools replace the underscored functions, so each is called through Module.
const path = require('path');
const flags = require('internal/flags');
const { isBuiltin, requireBuiltin } = require('internal/builtin-names');
const { loads, readSource, realPath } = require('internal/modules/files');
const { asJavaScript, declaredFormat } = require('internal/modules/formats');
const resolver = require('internal/modules/cjs-resolve');
const { checkReadable, compileFunction, runScript } = binding('Modules');

const errors = () => require('internal/errors');
const esm = () => require('internal/modules/esm');
const hooks = () => require('internal/modules/hooks');
const hasHooks = () => require.isLoaded('internal/modules/hooks');

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const WRAPPER = [`(function (${PARAMETERS.join(', ')}) { `, '\n});'];
const parents = new WeakMap();

function Module(id = '', parent) {
  this.id = id;
  this.path = path.dirname(id);
  // Defined, so that no setter on Object.prototype can take it.
  Object.defineProperty(this, 'exports', { value: {}, writable: true, enumerable: true, configurable: true });
  this.filename = null;
  this.loaded = false;
  this.children = [];
  parents.set(this, parent);
  parent?.children?.push(this);
}

Object.defineProperty(Module.prototype, 'parent', {
  get() {
    return parents.get(this);
  },
  set(parent) {
    parents.set(this, parent);
  },
});

Module._cache = { __proto__: null };
Module._pathCache = { __proto__: null };
Module._extensions = { __proto__: null };
Module._nodeModulePaths = resolver.nodeModulesAbove;
Module.wrapper = [...WRAPPER];
const wrap = (Module.wrap = (source) => Module.wrapper[0] + source + Module.wrapper[1]);

function globalPathsIn(variable) {
  const home = variable('HOME');
  return [
    ...(variable('NODE_PATH') ?? '').split(path.delimiter).filter(Boolean),
    ...(home ? [path.join(home, '.node_modules'), path.join(home, '.node_libraries')] : []),
    path.resolve(process.execPath, '../../lib/node'),
  ];
}
require('internal/lazy').lazyProperties(Module, { globalPaths: () => globalPathsIn(binding('Process').variable) });
Module._initPaths = () => void (Module.globalPaths = globalPathsIn((name) => process.env[name]));

Module._resolveLookupPaths = function _resolveLookupPaths(request, parent) {
  if (isBuiltin(request)) return null;
  if (resolver.isRelative(request)) return [parent?.filename ? path.dirname(parent.filename) : '.'];
  return (parent?.paths ?? []).concat(Module.globalPaths);
};

function canonical(file, isMain) {
  return flags.has(isMain ? '--preserve-symlinks-main' : '--preserve-symlinks') ? file : realPath(file);
}

Module._findPath = function _findPath(request, paths, isMain) {
  const directories = path.isAbsolute(request) ? [''] : (paths ?? []);
  const key = `${request}\0${directories.join('\0')}`;
  if (key in Module._pathCache) return Module._pathCache[key];
  for (let i = 0; i < directories.length; i++) {
    const file = resolver.findFrom(directories[i], request, Object.keys(Module._extensions));
    if (file !== undefined) return (Module._pathCache[key] = canonical(file, isMain));
  }
  return false;
};

function lookupPaths(request, parent, options) {
  if (options?.paths === undefined) return Module._resolveLookupPaths(request, parent);
  if (!Array.isArray(options.paths)) throw errors().invalidArgValue('options.paths', options.paths);
  options.paths.forEach((folder) => require('internal/validators').validateString(folder, 'paths'));
  if (resolver.isRelative(request)) return options.paths;
  return [...new Set(options.paths.flatMap((folder) => [...Module._nodeModulePaths(folder), ...Module.globalPaths]))];
}

Module._resolveFilename = function _resolveFilename(request, parent, isMain, options) {
  if (isBuiltin(request)) return request;
  const isBare = !resolver.isRelative(request) && !path.isAbsolute(request);
  const own = isBare && parent?.filename ? resolver.findInOwnPackage(request, parent.filename) : undefined;
  if (own !== undefined) return own.path ? canonical(own.path, false) : Module._resolveFilename(own.specifier, parent);
  const isMainFile = isMain && path.isAbsolute(request);
  const file = Module._findPath(request, isMainFile ? [] : lookupPaths(request, parent, options), isMain);
  if (file) return file;
  if (!isBare && !request.includes('\0')) checkReadable(path.resolve(parent?.path ?? '', request));

  const requireStack = [];
  for (let module = parent; module; module = parents.get(module)) requireStack.push(module.filename || module.id);
  const stack = requireStack.length === 0 ? '' : `\nRequire stack:\n- ${requireStack.join('\n- ')}`;
  throw resolver.notFound(`Cannot find module '${request}'${stack}`, { requireStack });
};

Module._load = function _load(request, parent, isMain) {
  const hasScheme = request.startsWith('node:');
  if (hasScheme && !isBuiltin(request)) {
    throw errors().codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${request}`);
  }
  if (hasHooks()) return hooks().requireThroughHooks(request, parent, isMain);
  if (hasScheme) return requireBuiltin(request);
  return loadResolved(Module._resolveFilename(request, parent, isMain), parent, isMain);
};

function loadResolved(filename, parent, isMain) {
  const cached = Module._cache[filename];
  if (cached !== undefined) {
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    if (cached.loaded === false) require('internal/modules/cycles').watch(cached);
    return cached.exports;
  }
  if (isBuiltin(filename)) return requireBuiltin(filename);

  const module = new Module(filename, parent);
  if (isMain) {
    module.id = '.';
    process.mainModule = module;
  }
  Module._cache[filename] = module;
  try {
    module.load(filename);
  } finally {
    if (require.isLoaded('internal/modules/cycles')) require('internal/modules/cycles').release(module);
    if (!module.loaded) {
      delete Module._cache[filename];
      if (parent?.children?.includes(module)) parent.children.splice(parent.children.indexOf(module), 1);
    }
  }
  return module.exports;
}

/** The longest registered extension, so that a hook for ".test.js" wins over the one for ".js". */
function extensionOf(filename) {
  const name = path.basename(filename);
  for (let dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return '.js';
}

Module.prototype.load = function load(filename) {
  this.filename = filename;
  this.paths = Module._nodeModulePaths(path.dirname(filename));
  loads.report?.(filename);
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

Module.prototype.require = function (id) {
  if (typeof id !== 'string') throw errors().invalidArgType('id', 'string', id);
  if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
  return Module._load(id, this, false);
};

function compile(source, filename) {
  const isPatched = Module.wrap !== wrap || Module.wrapper.join() !== WRAPPER.join();
  if (isPatched) return runScript(filename, Module.wrap(source));
  return require.untimed(compileFunction, filename, source, PARAMETERS);
}

function noteSourceMap(name, source) {
  if (require.isLoaded('internal/source-maps/registry'))
    require('internal/source-maps/registry').noteModule(name, source);
}

/** With no `format`, a file that parses only as an ES module is taken for one. */
Module.prototype._compile = function (text, filename, givenFormat) {
  const { source, format } = asJavaScript(text, filename, givenFormat);
  noteSourceMap(filename, source);
  let body;
  try {
    body = format === 'module' ? undefined : compile(source, filename);
  } catch (error) {
    if (format !== undefined || !esm().isModuleSyntax(source, error)) throw error;
  }
  if (body !== undefined) {
    const [ownRequire, folder] = [makeRequire(this), path.dirname(filename)];
    loads.pause?.();
    return body.call(this.exports, this.exports, ownRequire, this, filename, folder);
  }
  if (this === process.mainModule) {
    delete process.mainModule;
    esm().runMainFile(filename, source);
  } else {
    this.exports = esm().requireModule(filename, source);
  }
  return undefined;
};

function parseJson(source, filename) {
  try {
    return JSON.parse(source);
  } catch (error) {
    error.message = `${filename}: ${error.message}`;
    throw error;
  }
}

// Programs that patch fs expect require() to read through it.
const readScript = (file) => (require.isLoaded('fs') ? require('fs').readFileSync(file, 'utf8') : readSource(file));

function loadFile(module, filename, declared, read) {
  const { source, format } = hasHooks()
    ? hooks().loadRequired(filename, declared, read)
    : { source: read(filename), format: declared };
  const text = source.charCodeAt(0) === 0xfeff ? source.slice(1) : source;
  if (format === 'json') module.exports = parseJson(text, filename);
  else module._compile(text, filename, format);
}

Module._extensions['.js'] = (module, filename) => {
  // A package's "type" covers a file with no extension only when that is the main file, or is imported.
  const isUndeclared = path.extname(filename) === '' && module !== process.mainModule;
  loadFile(module, filename, isUndeclared ? undefined : declaredFormat(filename), readScript);
};
Module._extensions['.json'] = (module, filename) => loadFile(module, filename, 'json', readSource);
Module._extensions['.node'] = (module, filename) => process.dlopen(module, filename);

Module.runMain = function runMain(main = process.argv[1]) {
  if (hasHooks()) {
    const file = Module._findPath(path.resolve(main), [], true) || main;
    // The hooks for import see the main file too, whatever its kind.
    if (flags.has('--import') || declaredFormat(file)?.startsWith('module')) return esm().importMain(file);
  }
  Module._load(main, null, true);
};

function makeRequire(module) {
  const checked = (request) => {
    if (typeof request !== 'string') throw errors().invalidArgType('request', 'string', request);
    return request;
  };
  const resolve = (request, options) =>
    hasHooks()
      ? hooks().resolveRequire(checked(request), module, false, options).filename
      : Module._resolveFilename(checked(request), module, false, options);
  resolve.paths = (request) => Module._resolveLookupPaths(checked(request), module);
  function require(id) {
    return module.require(id);
  }
  require.resolve = resolve;
  Object.defineProperty(require, 'main', {
    value: process.mainModule,
    writable: true,
    enumerable: true,
    configurable: true,
  });
  return Object.assign(require, { extensions: Module._extensions, cache: Module._cache });
}

/** A module for code that has no file, which requires as if it were in `directory`. */
function moduleInDirectory(directory, name) {
  const module = new Module(name);
  module.filename = path.join(directory, path.basename(name));
  module.paths = Module._nodeModulePaths(directory);
  return module;
}

module.exports = { Module, compile, hasHooks, loadResolved, makeRequire, moduleInDirectory, noteSourceMap, parseJson };
