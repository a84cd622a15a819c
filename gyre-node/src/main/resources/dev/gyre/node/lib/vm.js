const { invalidArgType, notSupported } = require('internal/errors');
const validators = require('internal/validators');
const native = binding('graal.Scripts');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');
/** The realm of each contextified object. */
const realms = new WeakMap();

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
  if (options.codeGeneration?.strings === false) throw notSupported('A context that forbids eval()');
  const realm = native.createRealm();
  const global = native.globalOf(realm);
  const { addSilentConsole, mirror } = require('internal/vm/globals');
  addSilentConsole(global);
  const context = contextObject === DONT_CONTEXTIFY ? global : contextObject;
  if (context !== global) native.setGlobal(realm, mirror(global, context));
  realms.set(context, realm);
  return context;
}

/** The engine has no offsets, so the text is moved to where it claims to be. */
function positioned(code, { filename, lineOffset = 0, columnOffset = 0 }) {
  if (filename !== undefined) validators.validateString(filename, 'options.filename');
  validators.validateInt32(lineOffset, 'options.lineOffset');
  validators.validateInt32(columnOffset, 'options.columnOffset');
  const margin = '\n'.repeat(Math.max(lineOffset, 0)) + ' '.repeat(Math.max(columnOffset, 0));
  return margin + (code.startsWith('#!') ? `//${code.slice(2)}` : code);
}

class Script {
  #compile;
  #unused;
  /** By realm, because compiled code learns where its globals are. */
  #compiled = new WeakMap();

  constructor(code, given) {
    const options = optionsOf(given);
    const text = positioned(`${code}`, options);
    this.#compile = () => native.compile(options.filename ?? 'evalmachine.<anonymous>', text, '', '');
    this.#unused = this.#compile();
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
    const global = native.globalOf(realm);
    if (!this.#compiled.has(global)) this.#compiled.set(global, this.#unused ?? this.#compile());
    this.#unused = undefined;
    const script = this.#compiled.get(global);
    const run = () => native.run(realm, script);
    const timed = timeout === undefined ? run : () => native.callWithin(timeout, run);
    return breakOnSigint ? native.callUntilSigint(timed) : timed();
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

  /** The engine has no code cache. Any data is rejected, as Node rejects data of another version. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
  }
}

function compileFunction(code, params = [], options = {}) {
  validators.validateString(code, 'code');
  validators.validateArray(params, 'params');
  params.forEach((param, i) => validators.validateString(param, `params[${i}]`));
  validators.validateObject(options, 'options');
  const { filename = '', parsingContext, contextExtensions = [] } = options;
  validators.validateArray(contextExtensions, 'options.contextExtensions');
  contextExtensions.forEach((scope, i) => validators.validateObject(scope, `options.contextExtensions[${i}]`));
  const realm = parsingContext === undefined ? null : realmOf(parsingContext, 'options.parsingContext');
  const scopes = contextExtensions.map((_, i) => `with (arguments[${i}]) `).join('');
  const head = `(function () { ${scopes}return function (${params.join(', ')}) {`;
  return native.run(realm, native.compile(filename, positioned(code, options), head, '\n} })'))(...contextExtensions);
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
