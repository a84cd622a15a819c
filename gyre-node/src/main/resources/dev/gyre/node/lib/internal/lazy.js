const { defineLazy } = binding('engine.Values');

/** Defines properties that compute their value when first read, and are plain data from then on. */
function lazyProperties(target, loaders, options) {
  defineLazy(target, Reflect.ownKeys(loaders), (name) => require.untimed(loaders[name]), options?.enumerable ?? true);
  return target;
}

/** As lazyProperties, for the exports of a built-in. `names` has spaces between them. */
function lazyExports(target, id, names, enumerable = true) {
  defineLazy(target, names.split(' '), (name) => require(id)[name], enumerable);
}

module.exports = { lazyExports, lazyProperties };
