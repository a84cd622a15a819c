const { invalidArgType, notSupported } = require('internal/errors');
const validators = require('internal/validators');
const { cachedDataOf, limitsOf, realmOf, realms, reportCache, settingsOf, showingErrors } = require('internal/vm/code');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER, answerImports, hasModules, markFor } = require('internal/vm/imports');
const native = binding('engine.Scripts');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

function prepare(global) {
  require('internal/v8/context-flags').applyTo(global);
  if (require.isLoaded('internal/simulated')) require('internal/simulated').simulate(global);
}

function optionsOf(given = {}) {
  if (typeof given === 'string') return { filename: given };
  validators.validateObject(given, 'options');
  return given;
}

function isContext(object) {
  if (typeof object !== 'object' || object === null) throw invalidArgType('object', 'Object', object);
  return realms.has(object);
}

function createContext(contextObject = {}, options = {}) {
  if (contextObject !== DONT_CONTEXTIFY && isContext(contextObject)) return contextObject;
  validators.validateObject(options, 'options');
  const { name = '', origin = '', microtaskMode, codeGeneration = {} } = options;
  validators.validateString(name, 'options.name');
  validators.validateString(origin, 'options.origin');
  validators.validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  validators.validateObject(codeGeneration, 'options.codeGeneration');
  const { strings = true, wasm = true } = codeGeneration;
  validators.validateBoolean(strings, 'options.codeGeneration.strings');
  validators.validateBoolean(wasm, 'options.codeGeneration.wasm');
  const sandbox = contextObject === DONT_CONTEXTIFY ? undefined : contextObject;
  const realm = native.createContext(sandbox, strings, wasm, prepare, microtaskMode !== undefined);
  const context = sandbox ?? native.globalOf(realm);
  answerImports(native.globalOf(realm), options, () => context);
  realms.set(context, realm);
  return context;
}

class Script {
  #script;

  constructor(code, given) {
    const options = optionsOf(given);
    const text = `${code}`;
    const { filename, offsets, cache } = settingsOf(options, 'evalmachine.<anonymous>');
    const mark = markFor(options, () => this);
    this.#script = showingErrors(() => native.compile(filename, text, ...offsets, cache, mark));
    reportCache(this, this.#script, options);
    this.sourceMapURL = /^\/\/[#@] sourceMappingURL=(\S+)/.exec(
      text.slice(text.lastIndexOf('//# sourceMappingURL=')),
    )?.[1];
  }

  #run(realm, options = {}) {
    validators.validateObject(options, 'options');
    const { displayErrors = true } = options;
    validators.validateBoolean(displayErrors, 'options.displayErrors');
    const bare = () => native.run(realm, this.#script);
    return limitsOf(options)(displayErrors ? () => showingErrors(bare) : bare);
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

  createCachedData() {
    return cachedDataOf(this.#script);
  }
}

function compileFunction(code, params = [], options = {}) {
  validators.validateString(code, 'code');
  validators.validateArray(params, 'params');
  for (const [i, param] of params.entries()) validators.validateString(param, `params[${i}]`);
  validators.validateObject(options, 'options');
  const { filename, offsets, cache } = settingsOf(options, '');
  const mark = markFor(options, () => compiled);
  const { parsingContext, contextExtensions = [] } = options;
  validators.validateArray(contextExtensions, 'options.contextExtensions');
  contextExtensions.forEach((scope, i) => validators.validateObject(scope, `options.contextExtensions[${i}]`));
  const realm = parsingContext === undefined ? null : realmOf(parsingContext, 'options.parsingContext');
  const compiled = showingErrors(() =>
    native.compileFunction(realm, filename, code, ...offsets, params, contextExtensions, cache, mark),
  );
  reportCache(compiled, compiled, options);
  return compiled;
}

const runner = (method) => (code, context, options) => new Script(code, options)[method](context, optionsOf(options));

module.exports = {
  Script,
  compileFunction,
  constants: Object.freeze({
    __proto__: null,
    USE_MAIN_CONTEXT_DEFAULT_LOADER,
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

if (hasModules)
  require('internal/lazy').lazyExports(
    module.exports,
    'internal/vm/modules',
    'Module SourceTextModule SyntheticModule',
  );
