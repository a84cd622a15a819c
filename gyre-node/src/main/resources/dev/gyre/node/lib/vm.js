const { invalidArgType, notSupported } = require('internal/errors');
const validators = require('internal/validators');
const native = binding('engine.Scripts');
const interruption = require('internal/interruption');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');
/** The realm of each contextified object. */
const realms = new WeakMap();

const prepare = require.isLoaded('internal/simulated') ? require('internal/simulated').simulate : undefined;

function optionsOf(given = {}) {
  if (typeof given === 'string') return { filename: given };
  validators.validateObject(given, 'options');
  return given;
}

function isContext(object) {
  if (typeof object !== 'object' || object === null) throw invalidArgType('object', 'Object', object);
  return realms.has(object);
}

function realmOf(context, name = 'contextifiedObject') {
  if (typeof context !== 'object' || context === null) throw invalidArgType(name, 'Object', context);
  if (!realms.has(context)) throw invalidArgType(name, name.includes('.') ? 'Context' : 'vm.Context', context);
  return realms.get(context);
}

function createContext(contextObject = {}, options = {}) {
  if (contextObject !== DONT_CONTEXTIFY && isContext(contextObject)) return contextObject;
  validators.validateObject(options, 'options');
  if (options.name !== undefined) validators.validateString(options.name, 'options.name');
  if (options.microtaskMode !== undefined) throw notSupported('A context with its own microtask queue');
  const { codeGeneration = {} } = options;
  validators.validateObject(codeGeneration, 'options.codeGeneration');
  const { strings = true, wasm = true } = codeGeneration;
  validators.validateBoolean(strings, 'options.codeGeneration.strings');
  validators.validateBoolean(wasm, 'options.codeGeneration.wasm');
  const sandbox = contextObject === DONT_CONTEXTIFY ? undefined : contextObject;
  const realm = native.createContext(sandbox, strings, wasm, prepare);
  const context = sandbox ?? native.globalOf(realm);
  realms.set(context, realm);
  return context;
}

function offsetsOf({ filename, lineOffset = 0, columnOffset = 0 }) {
  if (filename !== undefined) validators.validateString(filename, 'options.filename');
  validators.validateInt32(lineOffset, 'options.lineOffset');
  validators.validateInt32(columnOffset, 'options.columnOffset');
  return [lineOffset, columnOffset];
}

class Script {
  #script;

  constructor(code, given) {
    const options = optionsOf(given);
    const text = `${code}`;
    this.#script = native.compile(options.filename ?? 'evalmachine.<anonymous>', text, ...offsetsOf(options));
    if (options.cachedData !== undefined) this.cachedDataRejected = true;
    if (options.produceCachedData) this.cachedDataProduced = false;
    this.sourceMapURL = /^\/\/[#@] sourceMappingURL=(\S+)/.exec(
      text.slice(text.lastIndexOf('//# sourceMappingURL=')),
    )?.[1];
  }

  #run(realm, options = {}) {
    validators.validateObject(options, 'options');
    const { timeout, breakOnSigint = false } = options;
    validators.validateBoolean(breakOnSigint, 'options.breakOnSigint');
    if (timeout !== undefined) validators.validateUint32(timeout, 'options.timeout', 1);
    const run = () => native.run(realm, this.#script);
    const timed = timeout === undefined ? run : () => interruption.callWithin(timeout, run);
    return breakOnSigint ? interruption.callUntilSigint(timed) : timed();
  }

  runInThisContext(options) {
    return this.#run(null, options);
  }

  runInContext(contextifiedObject, options) {
    return this.#run(realmOf(contextifiedObject), options);
  }

  runInNewContext(contextObject, options) {
    const { contextName: name, contextCodeGeneration: codeGeneration, microtaskMode } = options ?? {};
    return this.runInContext(createContext(contextObject, { name, codeGeneration, microtaskMode }), options);
  }

  /** Code is cached unasked. Any data is rejected, as Node rejects data of another version. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
  }
}

function compileFunction(code, params = [], options = {}) {
  validators.validateString(code, 'code');
  validators.validateArray(params, 'params');
  for (const [i, param] of params.entries()) validators.validateString(param, `params[${i}]`);
  validators.validateObject(options, 'options');
  const { filename = '', parsingContext, contextExtensions = [] } = options;
  validators.validateArray(contextExtensions, 'options.contextExtensions');
  contextExtensions.forEach((scope, i) => validators.validateObject(scope, `options.contextExtensions[${i}]`));
  const realm = parsingContext === undefined ? null : realmOf(parsingContext, 'options.parsingContext');
  return native.compileFunction(realm, filename, code, ...offsetsOf(options), params, contextExtensions);
}

const runner = (method) => (code, context, options) => new Script(code, options)[method](context, optionsOf(options));

module.exports = {
  Script,
  compileFunction,
  constants: Object.freeze({
    __proto__: null,
    USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol('vm_dynamic_import_main_context_default'),
    DONT_CONTEXTIFY,
  }),
  createContext,
  createScript: (code, options) => new Script(code, options),
  isContext,
  measureMemory: () => Promise.reject(notSupported('vm.measureMemory()')),
  runInContext: runner('runInContext'),
  runInNewContext: runner('runInNewContext'),
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(optionsOf(options)),
};
