/* global native, load, javaMemory, storedCode */
// The first JavaScript to run. It shapes the functions of C++ into the port's intrinsics, and helps Java.

// In the order of `Hook` in world.h.
const [REJECTION, PROMISE_EVENT, IMPORT, IMPORT_META, NO_OPERATION, STACK_FORMAT] = [0, 1, 2, 3, 4, 5];
// In the order of `kBrands` in values.cc.
const BRANDS = (
  'Proxy Array TypedArray Function Error Date RegExp Map Set Promise ArrayBuffer SharedArrayBuffer DataView ' +
  'Arguments BigInt Boolean Number String Symbol Generator MapIterator SetIterator WeakMap WeakSet Module Object'
).split(' ');
const PROMISE_STATES = ['pending', 'fulfilled', 'rejected'];
const { defineProperty, apply } = Reflect;
const { toString: sourceOf } = Function.prototype;

// V8 keeps arguments on its stack, so passing these proves that 96 KB are left.
const STACK_PROBE = new Array(12_288);
const nothing = () => {};

const parts = { __proto__: null };
const part = (name) => (parts[name] ??= load(name)(native));

/** The text of each of the program's files, for reports of errors. V8 holds the same strings. */
native.sources = new Map();
native.storedCode = storedCode;
native.setHook(NO_OPERATION, nothing);

const MainError = Error;
const { toString: headerOf } = Error.prototype;

// Left to itself, V8 would ignore a formatter that is bound or is the main context's, and a message set since.
native.setHook(STACK_FORMAT, (global, error, sites) => {
  const holder = typeof global.Error?.prepareStackTrace === 'function' ? global.Error : MainError;
  if (typeof holder.prepareStackTrace === 'function') return holder.prepareStackTrace(error, sites);
  let stack = apply(headerOf, error, []);
  for (let i = 0; i < sites.length; i++) stack += `\n    at ${sites[i]}`;
  return stack;
});

let [userListener, jobWatcher] = [null, null];

function updatePromiseHook() {
  const [user, jobs] = [userListener, jobWatcher];
  const both = (event, promise, parent) => {
    jobs(event, promise, parent);
    user(event, promise, parent);
  };
  native.setHook(PROMISE_EVENT, user && jobs ? both : (user ?? jobs));
}

function defineLazy(target, keys, compute, enumerable) {
  const settle = (holder, key, value) => {
    // The holder may have been frozen meanwhile.
    if (Object(holder) === holder) {
      defineProperty(holder, key, { __proto__: null, value, enumerable, writable: true, configurable: true });
    }
    return value;
  };
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    defineProperty(target, key, {
      __proto__: null,
      get: () => settle(target, key, compute(key)),
      set(value) {
        settle(this, key, value);
      },
      enumerable,
      configurable: true,
    });
  }
}

function functionKind(value) {
  if (typeof value !== 'function') return 'Function';
  const source = apply(sourceOf, value, []);
  if (/^class\b/.test(source) && !/^class\s*\(/.test(source)) return 'class';
  return `${native.isAsync(value) ? 'Async' : ''}${native.isGenerator(value) ? 'Generator' : ''}Function`;
}

function promiseState(promise) {
  const state = native.promiseState(promise);
  return state === 0 ? [PROMISE_STATES[state]] : [PROMISE_STATES[state], native.promiseResult(promise)];
}

function preview(iterator) {
  const [flat, pairs] = native.preview(iterator);
  const items = pairs ? Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]) : flat;
  return { pairs, items };
}

const fromCache = new WeakSet();

function noteCache({ 0: code, 1: wasServed }) {
  if (wasServed) fromCache.add(code);
  return code;
}

const groups = {
  ASYNC_CONTEXT: () => ({
    get: native.extras.getContinuationPreservedEmbedderData,
    set: native.extras.setContinuationPreservedEmbedderData,
  }),
  PROMISES: () => ({
    onRejection: (listener) => native.setHook(REJECTION, (native.rejectionListener = listener)),
    onEvent(listener) {
      userListener = listener;
      updatePromiseHook();
    },
  }),
  VALUES: () => ({
    brandOf: (value) => BRANDS[native.brand(value)],
    functionKind,
    promiseState,
    proxyParts: (proxy) => native.proxyParts(proxy),
    preview,
    namedKeys: (array) => native.namedKeys(array),
    defineLazy,
    firstLineOfCall: (callee) => part('places').firstLineOfCall(callee),
  }),
  SCRIPTS: () => ({
    createContext: native.createContext,
    globalOf: (context) => context ?? globalThis,
    compile: (...args) => noteCache(native.compile(...args)),
    run: native.run,
    compileFunction: (...args) => noteCache(native.compileFunction(...args)),
    codeCache: native.codeCache,
    saveCode: () => storedCode().save(),
    codeCacheVersion: native.codeCacheVersion,
    isFromCache: (code) => fromCache.has(code),
    isUnfinished: (error) => part('places').isUnfinished(error),
  }),
  MODULES() {
    const modules = {
      setHooks(importDynamically, fillImportMeta) {
        native.setHook(IMPORT, importDynamically);
        native.setHook(IMPORT_META, (meta, record) => fillImportMeta(meta, record.url, record.mark));
      },
    };
    // Every program sets the hooks, and many need no more.
    const rest =
      'compile synthesize setExport requests connect link evaluate evaluateNow hasTopLevelAwait namespace status ' +
      'compileIn codeCache isFromCache isGraphAsync failure';
    defineLazy(modules, rest.split(' '), (name) => part('modules')[name], true);
    return modules;
  },
  TEXT() {
    const { utf8Length, writeUtf8, readUtf8, readLatin1 } = native;
    return { utf8Length, writeUtf8, readUtf8, readLatin1 };
  },
  MEMORY: () => ({ ...javaMemory(), ...part('memory') }),
  SYSTEM: () => ({
    setTimeZone: native.setTimeZone,
    traceThrows: native.traceThrows,
    takeThrowTrace: (value) => part('places').takeThrowTrace(value),
    inspectorConsole: native.extras.console,
    version: native.version(),
    ensureStack: () => apply(nothing, undefined, STACK_PROBE),
  }),
};

const helpers = {
  intrinsics: (group) => groups[group](),
  runScript: (name, text) => native.run(null, native.compile(name, text, 0, 0)[0]),
  locate: (error) => part('places').locate(error),
  codeOf: (compiled, isMaker) => (isMaker ? compiled() : native.codeCache(compiled)),
  noteSource(context, name, text, ...rest) {
    native.sources.set(name, text);
    return native.compileFunction(context, name, text, ...rest);
  },
  watchJobs(java) {
    const watch = java && part('jobs')(java);
    jobWatcher = watch?.onEvent;
    updatePromiseHook();
    return watch?.settleDoubt;
  },
};

return (name) => helpers[name] ?? native[name];
