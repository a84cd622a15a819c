// Programs that have no file of their own: --eval, --print and standard input. Also --check.
const path = require('path');
const flags = require('internal/flags');
const { lazyProperties } = require('internal/lazy');
const { builtinModules, requireBuiltin } = require('internal/builtin-names');
const { Module, compile, makeRequire, moduleInDirectory } = require('internal/modules/cjs');
const { asJavaScript, declaredFormat } = require('internal/modules/formats');

const esm = () => require('internal/modules/esm');

/** Makes the built-ins global, and `require` and its companions for a script called `name`. */
function exposeGlobals(name) {
  const names = builtinModules.filter((id) => /^[a-z][a-z_\d]*$/.test(id) && !(id in globalThis));
  const loaders = Object.fromEntries(names.map((id) => [id, () => requireBuiltin(id)]));
  lazyProperties(globalThis, loaders, { enumerable: false });
  if (name === undefined) return;
  const module = moduleInDirectory(binding('Process').cwdOr(path.dirname(process.execPath)), name);
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require: makeRequire(module),
    __filename: name,
    __dirname: '.',
  });
}

function isModule(source, name, format) {
  if (format !== undefined) return format === 'module';
  try {
    binding('Modules').compileFunction(name, source, []);
    return false;
  } catch (error) {
    return esm().isModuleSyntax(source, error);
  }
}

function check(source, name, format) {
  if (isModule(source, name, format)) binding('engine.Modules').compile(name, source);
  else compile(source, name);
}

function checkFile(file) {
  const filename = Module._resolveFilename(file, null, true);
  const text = require('internal/modules/files').readSource(filename);
  const { source, format } = asJavaScript(text, filename, declaredFormat(filename));
  check(source, filename, format);
}

function parsesAs(format, source, name) {
  try {
    if (format === 'module') binding('engine.Modules').compile(name, source);
    else binding('Modules').compileFunction(name, source, []);
    return true;
  } catch {
    return false;
  }
}

/** With no --input-type, code that is not JavaScript may be TypeScript. If it is neither, the engine says why. */
function withoutAnyTypes(source, name) {
  if (parsesAs('commonjs', source, name) || parsesAs('module', source, name)) return source;
  const { support, toJavaScript } = require('internal/modules/typescript');
  try {
    return support ? toJavaScript(source, name) : source;
  } catch (error) {
    if (error.code === 'ERR_INVALID_TYPESCRIPT_SYNTAX') return source;
    throw error;
  }
}

function runScript(name, source) {
  const { loads } = require('internal/modules/files');
  if (loads.pause === undefined) return binding('Modules').runScript(name, source);
  // The usual way would pause in the engine's own script.
  const scripts = binding('engine.Scripts');
  const script = scripts.compile(name, source, 0, 0);
  loads.pause();
  return scripts.run(null, script);
}

function run(name, text, { print = flags.has('--print') } = {}) {
  const code = text.replace(/^\uFEFF/, '');
  const type = flags.value('--input-type');
  const { source, format } =
    type === undefined ? { source: withoutAnyTypes(code, name) } : asJavaScript(code, name, type);
  const inNode = binding('Profile').hasNodeApi;
  if (flags.has('--check')) {
    check(source, name, format);
  } else if (isModule(source, name, format)) {
    if (print)
      throw require('internal/errors').codedError(
        Error,
        'ERR_EVAL_ESM_CANNOT_PRINT',
        '--print cannot be used with ESM input',
      );
    if (inNode) exposeGlobals();
    esm().runMainFile(path.join(process.cwd(), '[eval1]'), source);
  } else {
    if (inNode) exposeGlobals(name);
    const result = runScript(name, source);
    // At exit, so that a promise is shown as it ended.
    if (print) process.once('exit', () => require('console').log(result));
  }
}

module.exports = { checkFile, exposeGlobals, run };
