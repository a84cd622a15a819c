const contexts = require('internal/async-context');
const { AsyncResource } = require('internal/async/resource');
const { validateObject } = require('internal/validators');

const { captureContext, enterContext, runInContext } = contexts;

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
    return runInContext(new Map(captureContext()).set(this, store), fn, ...args);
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
