// Turns a URL into a module record, whatever kind of module is behind it.
const path = require('path');
const { codedError, notSupported } = require('internal/errors');
const { isBuiltin, requireBuiltin } = require('internal/builtin-names');
const { readSource } = require('internal/modules/files');
const { toPath } = require('internal/modules/file-urls');
const { Module, compile, moduleInDirectory, parseJson } = require('internal/modules/cjs');
const { TYPESCRIPT_EXTENSIONS, asJavaScript, declaredFormat } = require('internal/modules/formats');
const native = binding('engine.Modules');

const SCRIPT_EXTENSIONS = ['.js', '.mjs', '.cjs', '', ...TYPESCRIPT_EXTENSIONS];
const builtinUpdaters = [];

const fromSource = (url, source) => ({ url, format: 'module', record: require.untimed(native.compile, url, source) });

/** `getValues` is called when the module's turn to be evaluated comes. */
function synthetic(url, format, names, getValues) {
  const update = () => {
    const valueOf = getValues();
    for (const name of names) native.setExport(record, name, valueOf(name));
  };
  const record = native.synthesize(url, [...new Set(names)], update);
  return { url, format, record, update };
}

function fromBuiltin(url) {
  if (!isBuiltin(url)) throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${url}`);
  const builtin = requireBuiltin(url);
  const wanted = new Set();
  const entry = synthetic(url, 'builtin', ['default', ...Object.keys(builtin)], () => (name) => {
    if (name === 'default') return builtin;
    return wanted.has('*') || wanted.has(name) ? builtin[name] : undefined;
  });
  // Reading an export may load a large part of the built-in, so only those that are imported are read.
  entry.want = (names) => {
    const added = names.filter((name) => !wanted.has(name));
    added.forEach((name) => wanted.add(name));
    if (added.length > 0 && native.status(entry.record) === 'Evaluated') entry.update();
  };
  builtinUpdaters.push(() => native.status(entry.record) === 'Evaluated' && entry.update());
  return entry;
}

function commonJsExportNames(file, source, seen = new Set([file])) {
  let found;
  try {
    found = require('internal/libraries').loadLibrary('cjs-module-lexer', 'lexer.js').parse(source);
  } catch {
    return []; // Running it will tell of the syntax error.
  }
  const parent = moduleInDirectory(path.dirname(file), file);
  const reexported = found.reexports.flatMap((request) => {
    let target;
    try {
      target = Module._resolveFilename(request, parent);
    } catch {
      return [];
    }
    if (seen.has(target) || !['.js', '.cjs'].includes(path.extname(target))) return [];
    return commonJsExportNames(target, readSource(target), seen.add(target));
  });
  return [...found.exports, ...reexported];
}

function fromCommonJs(url, file, source) {
  const entry = synthetic(url, 'commonjs', ['default', 'module.exports', ...commonJsExportNames(file, source)], () => {
    const exported = Module._load(file, undefined, false);
    return (name) => {
      if (name === 'default' || name === 'module.exports') return exported;
      try {
        return Object.hasOwn(exported, name) ? exported[name] : undefined;
      } catch {
        return undefined; // A getter that throws costs only its own export.
      }
    };
  });
  entry.isBeingRequired = () => Module._cache[file]?.loaded === false;
  return entry;
}

function fromJson(url, getValue) {
  const value = getValue();
  return synthetic(url, 'json', ['default'], () => () => value);
}

/** Whether source that failed to parse as CommonJS should be read as an ES module. */
function isModuleSyntax(source, error) {
  if (!(error instanceof SyntaxError)) return false;
  if (/^\s*(import\s*[\w"'{*]|export\s)/m.test(source)) return true;
  try {
    native.compile('<probe>', source);
    return true;
  } catch {
    return false;
  }
}

function detectFormat(source, file) {
  try {
    compile(source, file);
    return 'commonjs';
  } catch (error) {
    return isModuleSyntax(source, error) ? 'module' : 'commonjs';
  }
}

function fromFile(url) {
  const file = toPath(url);
  const extension = path.extname(file);
  if (extension === '.json') return fromJson(url, () => Module._load(file, undefined, false));
  if (extension === '.wasm' || extension === '.node') throw notSupported(`Importing ${file}`);
  if (!SCRIPT_EXTENSIONS.includes(extension)) {
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${file}`);
  }
  const { source, format = detectFormat(source, file) } = asJavaScript(readSource(file), file, declaredFormat(file));
  return format === 'module' ? fromSource(url, source) : fromCommonJs(url, file, source);
}

function fromDataUrl(url) {
  const [, type, base64, data] = /^data:([^;,]*)[^,]*?(;base64)?,(.*)$/s.exec(url) ?? [];
  const text = () =>
    base64
      ? require('buffer').Buffer.from(decodeURIComponent(data), 'base64').toString()
      : require('querystring').unescape(data);
  if (type === 'application/json') return fromJson(url, () => parseJson(text(), url));
  if (type === 'text/javascript' || type === 'application/javascript') return fromSource(url, text());
  throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);
}

function fromUrl(url) {
  const scheme = url.slice(0, url.indexOf(':') + 1);
  if (scheme === 'file:') return fromFile(url);
  if (scheme === 'node:') return fromBuiltin(url);
  if (scheme === 'data:') return fromDataUrl(url);
  const message = `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${scheme}'`;
  throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

module.exports = {
  fromSource,
  fromUrl,
  isModuleSyntax,
  syncBuiltinExports: () => builtinUpdaters.forEach((update) => update()),
};
