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
  for (const name of Object.keys(require('console').Console.prototype)) silent[name] = () => {};
  defineProperty(global, 'console', { value: silent, writable: true, configurable: true });
}

module.exports = { addSilentConsole, mirror };
