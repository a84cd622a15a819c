// vm.Module and its two kinds: ES modules that the program links itself, in any context.
const { codedError, invalidArgType, invalidThis } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validators');
const { limitsOf, realmOf, settingsOf, showingErrors } = require('internal/vm/code');
const { answerImports } = require('internal/vm/imports');
const linking = require('internal/vm/linking');
const native = binding('engine.Modules');

const { states, statusOf } = linking;
const CONSTRUCTING = Symbol('constructing');
/** A module's code holds its mark, and so keeps the record for as long as it can run. */
const modulesByMark = new WeakMap();
const unnamedCounts = new WeakMap();

const wrongStatus = (rule) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status ${rule}`);

function stateOf(module, kind = Module) {
  const state = states.get(module);
  if (state === undefined || (kind !== Module && state.kind !== kind)) throw invalidThis(kind.name);
  return state;
}

function nextIdentifier(context = Module) {
  const count = unnamedCounts.get(context) ?? 0;
  unnamedCounts.set(context, count + 1);
  return `vm:module(${count})`;
}

class Module {
  constructor(key, options) {
    if (key !== CONSTRUCTING) throw new TypeError('Module is not a constructor');
    if (native.compileIn === undefined) {
      throw codedError(Error, 'ERR_NOT_SUPPORTED', 'vm.Module is not supported on this engine. Use --engine v8.');
    }
    validateObject(options, 'options');
    const { context } = options;
    const realm = context === undefined ? null : realmOf(context, 'options.context');
    const { identifier = nextIdentifier(context) } = options;
    validateString(identifier, 'options.identifier');
    states.set(this, { module: this, context, realm, identifier });
  }

  get identifier() {
    return stateOf(this).identifier;
  }

  get context() {
    return stateOf(this).context;
  }

  get namespace() {
    const state = stateOf(this);
    if (native.status(state.record) === 'Unlinked') throw wrongStatus('must not be unlinked or linking');
    return native.namespace(state.record);
  }

  get status() {
    return statusOf(stateOf(this));
  }

  get error() {
    const failure = linking.failureOf(stateOf(this));
    if (failure === undefined) throw wrongStatus('must be errored');
    return failure.error;
  }

  async link(linker) {
    const state = stateOf(this);
    validateFunction(linker, 'linker');
    const status = statusOf(state);
    if (status === 'linked') throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    if (status !== 'unlinked') throw wrongStatus('must be unlinked');
    await linking.linkGraph(state, linker);
  }

  /** Not `async`, since callers read a synchronous module's outcome from the promise at once. */
  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      validateObject(options, 'options');
      const limited = limitsOf(options);
      if (!['linked', 'evaluated', 'errored'].includes(statusOf(state))) {
        throw wrongStatus('must be one of linked, evaluated, or errored');
      }
      return inThisContext(limited(() => native.evaluate(state.record, state.realm)));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const { context, identifier, kind } = stateOf(this);
    if (depth < 0) return `[${kind.name}]`;
    return `${kind.name} ${inspect({ status: this.status, identifier, context }, { ...options, depth })}`;
  }
}

/** Awaiting another context's promise waits for that context's queue, which may never run again. */
function inThisContext(promise) {
  if (promise instanceof Promise) return promise;
  const [state, result] = binding('engine.Values').promiseState(promise);
  return new Promise((resolve, reject) => {
    if (state !== 'pending') (state === 'fulfilled' ? resolve : reject)(result);
    Promise.prototype.then.call(promise, resolve, reject);
  });
}

class SourceTextModule extends Module {
  constructor(sourceText, options = {}) {
    validateString(sourceText, 'sourceText');
    super(CONSTRUCTING, options);
    const state = states.get(this);
    const { initializeImportMeta } = options;
    if (initializeImportMeta !== undefined) validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    const { offsets, cache } = settingsOf(options, '');
    const mark = answerImports(Symbol('module'), options, () => this);
    const record = showingErrors(() =>
      native.compileIn(state.realm, state.identifier, sourceText, ...offsets, cache, mark),
    );
    if (cache !== undefined && !native.isFromCache(record)) {
      throw codedError(Error, 'ERR_VM_MODULE_CACHED_DATA_REJECTED', 'cachedData buffer was rejected');
    }
    const requests = native
      .requests(record)
      .map(([specifier, attributes]) =>
        Object.freeze({ __proto__: null, specifier, attributes: Object.freeze(attributes), phase: 'evaluation' }),
      );
    Object.assign(state, { kind: SourceTextModule, record, requests: Object.freeze(requests), initializeImportMeta });
    modulesByMark.set(mark, state);
  }

  get moduleRequests() {
    return stateOf(this, SourceTextModule).requests;
  }

  get dependencySpecifiers() {
    const state = stateOf(this, SourceTextModule);
    return (state.specifiers ??= Object.freeze(state.requests.map(({ specifier }) => specifier)));
  }

  linkRequests(modules) {
    const state = stateOf(this, SourceTextModule);
    if (!Array.isArray(modules)) throw invalidArgType('modules', 'Array', modules);
    linking.connect(state, modules);
  }

  instantiate() {
    linking.instantiate(stateOf(this, SourceTextModule));
  }

  hasTopLevelAwait() {
    return native.hasTopLevelAwait(stateOf(this, SourceTextModule).record);
  }

  hasAsyncGraph() {
    const { record } = stateOf(this, SourceTextModule);
    if (native.status(record) === 'Unlinked') throw wrongStatus('must be instantiated');
    return native.isGraphAsync(record);
  }

  createCachedData() {
    const { record } = stateOf(this, SourceTextModule);
    if (native.status(record).startsWith('Evaluat')) {
      const message = 'Cached data cannot be created for a module which has been evaluated';
      throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', message);
    }
    return require('buffer').Buffer.from(native.codeCache(record));
  }
}

class SyntheticModule extends Module {
  constructor(exportNames, evaluateCallback, options = {}) {
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', exportNames);
    }
    const seen = new Set();
    for (const name of exportNames) {
      if (seen.has(name))
        throw require('internal/errors').invalidArgValue(`exportNames.${name}`, name, 'is duplicated');
      seen.add(name);
    }
    validateFunction(evaluateCallback, 'evaluateCallback');
    super(CONSTRUCTING, options);
    const state = states.get(this);
    const record = native.synthesize(state.identifier, exportNames, () => void evaluateCallback.call(this));
    Object.assign(state, { kind: SyntheticModule, record, requests: [], dependencies: [] });
    native.link(record, state.realm);
  }

  /** It has nothing to link, but callers treat both kinds alike. */
  link() {}

  setExport(name, value) {
    const { record } = stateOf(this, SyntheticModule);
    validateString(name, 'name');
    native.setExport(record, name, value);
  }
}

function fillImportMeta(meta, mark) {
  const { initializeImportMeta, module } = modulesByMark.get(mark);
  initializeImportMeta?.(meta, module);
}

/** What `import()` gives for the module that `importModuleDynamically` chose. */
function importedNamespace(module) {
  const failure = linking.failureOf(linking.givenState(module));
  if (failure !== undefined) throw failure.error;
  return module.namespace;
}

module.exports = { Module, SourceTextModule, SyntheticModule, fillImportMeta, importedNamespace };
