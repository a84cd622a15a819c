const contexts = require('internal/async-context');
const { AsyncResource } = require('internal/async/resource');
const { validateObject } = require('internal/validators');

const { captureContext, enterContext } = contexts;

class AsyncLocalStorage {
  #defaultValue;
  #name;

  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
    contexts.isInUse = true;
  }

  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncLocalStorage.bind((callback, ...args) => callback(...args));
  }

  get name() {
    return this.#name;
  }

  disable() {
    captureContext()?.delete(this);
  }

  enterWith(store) {
    enterContext(new Map(captureContext()).set(this, store));
  }

  run(store, fn, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(fn, null, args);
    // Only this storage is put back: what `fn` enters in another one stays.
    this.enterWith(store);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  getStore() {
    const context = captureContext();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }
}

module.exports = { AsyncLocalStorage };
