// What `import()` does in code that vm compiled. The engine hands back the mark that the code was given.
const { codedError } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');
// Code that shares a mark can also share what the engine compiled.
const NO_CALLBACK = Symbol('no callback');
const NO_FLAG = Symbol('no flag');
const hasModules = require('internal/flags').has('--experimental-vm-modules');
const importers = new WeakMap();

async function namespaceOf(result) {
  if (binding('engine.Values').brandOf(result) === 'Module') return result;
  return require('internal/vm/modules').importedNamespace(result);
}

function importerOf(callback, referrer) {
  if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) {
    return (specifier, attributes) => require('internal/modules/esm').importDynamically(specifier, null, attributes);
  }
  validateFunction(callback, 'options.importModuleDynamically');
  if (!hasModules) return refuseWithoutFlag;
  return async (specifier, attributes) => namespaceOf(await callback(specifier, referrer(), attributes, 'evaluation'));
}

/** Sends the imports that come with `mark` to the callback. `referrer()` gives what it is told they came from. */
function answerImports(mark, { importModuleDynamically: callback }, referrer) {
  if (callback !== undefined) importers.set(mark, importerOf(callback, referrer));
  return mark;
}

/** For a script or a function. Unmarked code imports as any module does. */
function markFor(options, referrer) {
  const callback = options.importModuleDynamically;
  if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) return undefined;
  if (callback === undefined) return NO_CALLBACK;
  if (typeof callback === 'function' && !hasModules) return NO_FLAG;
  return answerImports(Symbol('callback'), options, referrer);
}

async function refuseWithoutFlag() {
  const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
  throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
}

async function refuseWithoutCallback() {
  throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', 'A dynamic import callback was not specified.');
}

importers.set(NO_FLAG, refuseWithoutFlag);

const importMarked = (mark, specifier, attributes) =>
  (importers.get(mark) ?? refuseWithoutCallback)(specifier, attributes);

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, answerImports, hasModules, importMarked, markFor };
