/* global native */
// Scripts and contexts as the port describes them, from the realms that GraalJS has.
const { defineProperty, getOwnPropertyDescriptor } = Reflect;

/**
 * The global object of a context: the user's `sandbox`, live, in front of the realm's own `global`. A proxy may
 * report as permanent only what its target holds permanently, so what is defined goes to both.
 */
function mirror(global, sandbox) {
  const isConstant = (key) => {
    const own = getOwnPropertyDescriptor(global, key);
    return own?.writable === false && !own.configurable;
  };
  const proxy = new Proxy(global, {
    __proto__: null,
    has: (_, key) => key in sandbox || key in global,
    get(_, key) {
      const value = key in sandbox && !isConstant(key) ? sandbox[key] : global[key];
      return value === sandbox ? proxy : value;
    },
    set(_, key, value, receiver) {
      if (receiver !== proxy) return Reflect.set(key in sandbox ? sandbox : global, key, value, receiver);
      return !isConstant(key) && Reflect.set(sandbox, key, value);
    },
    defineProperty(_, key, descriptor) {
      // `var` and `function` make permanent globals, which the sandbox shows as ordinary properties.
      const isDeclaration = descriptor.configurable === false && descriptor.writable && descriptor.enumerable;
      if (isDeclaration && descriptor.value === undefined && !(key in sandbox))
        return defineProperty(global, key, descriptor);
      const shown = isDeclaration && getOwnPropertyDescriptor(sandbox, key)?.configurable !== false;
      if (!defineProperty(sandbox, key, shown ? { ...descriptor, configurable: true } : descriptor)) return false;
      const result = getOwnPropertyDescriptor(sandbox, key);
      return (result.configurable && !isDeclaration) || defineProperty(global, key, { ...result, configurable: false });
    },
    getOwnPropertyDescriptor(_, key) {
      const [front, back] = [getOwnPropertyDescriptor(sandbox, key), getOwnPropertyDescriptor(global, key)];
      if (front === undefined) return back;
      if (back?.configurable !== false) return { ...front, configurable: true };
      return back.writable ? { ...back, value: sandbox[key] } : back;
    },
    deleteProperty: (_, key) => Reflect.deleteProperty(global, key) && Reflect.deleteProperty(sandbox, key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(sandbox), ...Reflect.ownKeys(global)])],
  });
  global.globalThis = proxy;
  delete global[Symbol.toStringTag];
  return proxy;
}

/** A context of Node's has a console, which speaks only to an attached inspector. */
function addSilentConsole(global) {
  const silent = new global.Object();
  const names =
    'log warn error dir time timeEnd timeLog trace assert clear count countReset group groupCollapsed groupEnd table ' +
    'debug info dirxml';
  for (const name of names.split(' ')) silent[name] = () => {};
  defineProperty(global, 'console', { value: silent, writable: true, configurable: true });
}

function refuse(feature) {
  const error = new Error(`${feature} is not supported on GraalJS. Use --engine v8.`);
  throw Object.assign(error, { code: 'ERR_NOT_SUPPORTED' });
}

function createContext(sandbox, allowsEval, _allowsWasm, prepare, ownsMicrotasks) {
  if (!allowsEval) refuse('A context that forbids eval()');
  if (ownsMicrotasks) refuse('A context with its own microtask queue');
  const realm = native.createRealm();
  addSilentConsole(native.globalOf(realm));
  prepare?.(native.globalOf(realm));
  if (sandbox !== undefined) native.setGlobal(realm, mirror(native.globalOf(realm), sandbox));
  return realm;
}

/** The engine has no offsets, so the text is moved to where it claims to be. */
function positioned(text, lineOffset, columnOffset) {
  const margin = '\n'.repeat(Math.max(lineOffset, 0)) + ' '.repeat(Math.max(columnOffset, 0));
  return margin + (text.startsWith('#!') ? `//${text.slice(2)}` : text);
}

function compile(name, text, lineOffset, columnOffset) {
  const parse = () => native.compile(name, positioned(text, lineOffset, columnOffset), '', '');
  return { parse, unused: parse(), byGlobal: new WeakMap() };
}

/** Compiled code learns where its globals are, so each realm has its own. */
function run(realm, script) {
  const global = native.globalOf(realm);
  if (!script.byGlobal.has(global)) script.byGlobal.set(global, script.unused ?? script.parse());
  script.unused = undefined;
  return native.run(realm, script.byGlobal.get(global));
}

function compileFunction(realm, name, body, lineOffset, columnOffset, parameters, scopes) {
  const withs = scopes.map((_, i) => `with (arguments[${i}]) `).join('');
  const head = `(function () { ${withs}return function (${parameters.join(', ')}) {`;
  return native.run(realm, native.compile(name, positioned(body, lineOffset, columnOffset), head, '\n} })'))(...scopes);
}

return {
  createContext,
  globalOf: native.globalOf,
  compile,
  run,
  compileFunction,
  codeCache() {},
  codeCacheVersion: () => refuse('A code cache'),
  isFromCache: () => false,
  isUnfinished: native.isUnfinished,
};
