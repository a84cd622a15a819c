const { captureContext, runInContext } = require('internal/async-context');
const { codedError } = require('internal/errors');
const { validateFunction, validateString } = require('internal/validators');
const { destroy, init, runIn } = require('internal/async/hooks');

class AsyncResource {
  #context = captureContext();
  #scope;

  constructor(type, options = {}) {
    validateString(type, 'type');
    const trigger = typeof options === 'number' ? options : options.triggerAsyncId;
    if (trigger !== undefined && !(Number.isSafeInteger(trigger) && trigger >= -1)) {
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${trigger}`);
    }
    this.#scope = init(type, this, trigger);
  }

  static bind(fn, type, thisArg) {
    validateFunction(fn, 'fn');
    return new AsyncResource(type || fn.name || 'bound-anonymous-fn').bind(fn, thisArg);
  }

  runInAsyncScope(fn, thisArg, ...args) {
    return runInContext(this.#context, runIn, this.#scope, () => Reflect.apply(fn, thisArg, args));
  }

  bind(fn, thisArg) {
    validateFunction(fn, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(fn, thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }

  emitDestroy() {
    destroy(this.#scope);
    return this;
  }

  asyncId() {
    return this.#scope.asyncId;
  }

  triggerAsyncId() {
    return this.#scope.triggerAsyncId;
  }
}

module.exports = { AsyncResource };
