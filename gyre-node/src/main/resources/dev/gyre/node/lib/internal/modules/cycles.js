// Warns when a module reads an export that another, still loading further up the chain of require(), has yet to set.
const { isProxy } = require('util/types');

const watched = new WeakMap();

function warnOf(name) {
  if (name === '__esModule') return;
  const message = `Accessing non-existent property '${String(name)}' of module exports inside circular dependency`;
  process.emitWarning(message);
}

const watcher = new Proxy(
  {},
  {
    get(blank, name, receiver) {
      if (!(name in blank)) warnOf(name);
      return Reflect.get(blank, name, receiver);
    },
    getPrototypeOf: () => Object.prototype,
  },
);

function watch(module) {
  const { exports } = module;
  const isPlain = exports != null && !isProxy(exports) && Object.getPrototypeOf(exports) === Object.prototype;
  if (isPlain && !exports.__esModule && Reflect.setPrototypeOf(exports, watcher)) {
    watched.set(module, [...(watched.get(module) ?? []), exports]);
  }
}

function release(module) {
  for (const exports of watched.get(module) ?? []) {
    if (Object.getPrototypeOf(exports) === watcher) Reflect.setPrototypeOf(exports, Object.prototype);
  }
}

module.exports = { release, watch };
