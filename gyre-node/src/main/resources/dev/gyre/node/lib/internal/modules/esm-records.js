// Turns a URL into a module record, whatever kind of module is behind it.
const path = require('path');
const { codedError, notSupported } = require('internal/errors');
const { isBuiltin, requireBuiltin } = require('internal/builtin-names');
const { readSource } = require('internal/modules/files');
const { toPath } = require('internal/modules/file-urls');
const { Module, compile, moduleInDirectory, noteSourceMap, parseJson } = require('internal/modules/cjs');
const { TYPESCRIPT_EXTENSIONS, asJavaScript, declaredFormat } = require('internal/modules/formats');
const native = binding('engine.Modules');

const SCRIPT_EXTENSIONS = ['.js', '.mjs', '.cjs', '', ...TYPESCRIPT_EXTENSIONS];
const builtinUpdaters = [];

function fromSource(url, source) {
  noteSourceMap(url, source);
  return { url, format: 'module', record: require.untimed(native.compile, url, source) };
}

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

function fromCommonJs(url, file, source, load) {
  const entry = synthetic(url, 'commonjs', ['default', 'module.exports', ...commonJsExportNames(file, source)], () => {
    const exported = load();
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

const fromJson = (url, value) => synthetic(url, 'json', ['default'], () => () => value);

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

function checkAttributes({ url, format }, attributes) {
  const refuse = (code, message) => codedError(TypeError, `ERR_IMPORT_ATTRIBUTE_${code}`, message);
  for (const [key, value] of Object.entries(attributes)) {
    if (key !== 'type' || value !== 'json') {
      throw refuse('UNSUPPORTED', `Import attribute "${key}" with value "${value}" is not supported`);
    }
    if (format !== 'json') throw refuse('TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`);
  }
  if (format === 'json' && attributes.type === undefined) {
    throw refuse('MISSING', `Module "${url}" needs an import attribute of "type: json"`);
  }
}

const DATA_URL = /^data:([^;,]*)[^,]*?(;base64)?,(.*)$/s;
const FORMATS_OF_DATA = new Map([
  ['application/json', 'json'],
  ['application/javascript', 'module'],
  ['text/javascript', 'module'],
]);

/** As `declaredFormat`, or null where the loader knows of none. */
function formatOfUrl(url) {
  if (url.startsWith('node:')) return 'builtin';
  if (!url.startsWith('file:')) return FORMATS_OF_DATA.get(DATA_URL.exec(url)?.[1]) ?? null;
  const file = toPath(url);
  const extension = path.extname(file);
  if (extension === '.json') return 'json';
  return SCRIPT_EXTENSIONS.includes(extension) ? declaredFormat(file) : null;
}

function unknownFormat(url, format = DATA_URL.exec(url)?.[1]) {
  if (format !== undefined || url.startsWith('data:')) {
    return codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`);
  }
  if (!url.startsWith('file:')) return unknownScheme(url);
  const file = toPath(url);
  const extension = path.extname(file);
  if (extension === '.wasm' || extension === '.node') return notSupported(`Importing ${file}`);
  return codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${file}`);
}

function unknownScheme(url) {
  const scheme = url.slice(0, url.indexOf(':') + 1);
  const message = `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${scheme}'`;
  return codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

function readUrl(url) {
  if (url.startsWith('file:')) return readSource(toPath(url));
  if (!DATA_URL.test(url)) throw unknownScheme(url);
  const [, , base64, data] = DATA_URL.exec(url);
  if (base64) return require('buffer').Buffer.from(decodeURIComponent(data), 'base64').toString();
  return require('querystring').unescape(data);
}

const nameOf = (url) => (url.startsWith('file:') ? toPath(url) : url);

function fromUrl(url) {
  const declared = formatOfUrl(url);
  if (declared === null) throw unknownFormat(url);
  if (declared === 'builtin') return fromBuiltin(url);
  const name = nameOf(url);
  const load = () => Module._load(name, undefined, false);
  if (declared === 'json') return fromJson(url, name === url ? parseJson(readUrl(url), url) : load());
  const { source, format = detectFormat(source, name) } = asJavaScript(readUrl(url), name, declared);
  return format === 'module' ? fromSource(url, source) : fromCommonJs(url, name, source, load);
}

/** From what the `load` hooks gave. */
function fromHooks(url, loaded, isMain) {
  if (loaded.format === 'builtin') return fromBuiltin(url);
  const name = nameOf(url);
  const { source, format = detectFormat(source, name) } = asJavaScript(
    loaded.source ?? readUrl(url),
    name,
    loaded.format ?? undefined,
  );
  if (format === 'json') return fromJson(url, parseJson(source, name));
  if (format === 'module') return fromSource(url, source);
  if (format !== 'commonjs') throw unknownFormat(url, format);
  const load = () => require('internal/modules/hooks').loadExpected(name, { url, format, source }, undefined, isMain);
  return fromCommonJs(url, name, source, load);
}

module.exports = {
  checkAttributes,
  detectFormat,
  formatOfUrl,
  fromHooks,
  readUrl,
  unknownFormat,
  fromSource,
  fromUrl,
  isModuleSyntax,
  synthetic,
  syncBuiltinExports: () => builtinUpdaters.forEach((update) => update()),
};
