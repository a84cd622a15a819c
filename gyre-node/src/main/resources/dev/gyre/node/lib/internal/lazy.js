/** Defines properties that compute their value when first read, and are plain data from then on. */
function lazyProperties(target, loaders, { enumerable = true } = {}) {
  for (const name of Reflect.ownKeys(loaders)) {
    const settle = (holder, value) => {
      // Reflect, because the holder may have been frozen meanwhile.
      Reflect.defineProperty(holder, name, { __proto__: null, value, writable: true, enumerable, configurable: true });
      return value;
    };
    Object.defineProperty(target, name, {
      __proto__: null,
      enumerable,
      configurable: true,
      get: () => settle(target, loaders[name]()),
      set(value) {
        settle(this, value);
      },
    });
  }
  return target;
}

module.exports = { lazyProperties };
