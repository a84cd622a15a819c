// What `import()` does in code that vm compiled. The engine hands back the mark that the code was given.
const { codedError } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');
const NO_CALLBACK = Symbol('no callback');
const callbacks = new WeakMap();

/** `referrer()` gives the script or function, once there is one. Unmarked code imports as any module does. */
function markFor({ importModuleDynamically: callback }, referrer) {
  if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) return undefined;
  if (callback === undefined) return NO_CALLBACK;
  validateFunction(callback, 'options.importModuleDynamically');
  const mark = Symbol('callback');
  callbacks.set(mark, (specifier, attributes) => callback(specifier, referrer(), attributes, 'evaluation'));
  return mark;
}

async function importMarked(mark, specifier, attributes) {
  if (mark === NO_CALLBACK) {
    throw codedError(
      TypeError,
      'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
      'A dynamic import callback was not specified.',
    );
  }
  if (!require('internal/flags').has('--experimental-vm-modules')) {
    const message = 'A dynamic import callback was invoked without --experimental-vm-modules';
    throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG', message);
  }
  const namespace = await callbacks.get(mark)(specifier, attributes);
  if (binding('engine.Values').brandOf(namespace) === 'Module') return namespace;
  throw codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');
}

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, importMarked, markFor };
