const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');

/** The `mock` of a mocked function. */
class MockFunctionContext {
  #calls = [];
  #once = new Map();
  #implementation;
  #original;
  #times;
  #putBack;

  /** Returns a function that behaves as `implementation` and looks like `original`. */
  static wrap(original, implementation, times, putBack) {
    const mock = new MockFunctionContext();
    mock.#original = original;
    mock.#implementation = implementation;
    mock.#times = times;
    mock.#putBack = putBack;
    return new Proxy(original, {
      apply: (_, self, args) => mock.#record(args, self, undefined, (fn) => Reflect.apply(fn, self, args)),
      construct: (target, args, newTarget) =>
        mock.#record(args, undefined, target, (fn) => Reflect.construct(fn, args, newTarget)),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }

  #record(args, self, target, call) {
    const index = this.#calls.length;
    const fn = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();
    let result, error;
    try {
      return (result = call(fn));
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      this.#calls.push({
        __proto__: null,
        arguments: args,
        error,
        result,
        stack: new Error(),
        target,
        this: target ? result : self,
      });
    }
  }

  get calls() {
    return this.#calls.slice();
  }

  callCount() {
    return this.#calls.length;
  }

  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    validateFunction(implementation, 'implementation');
    validateInteger(onCall, 'onCall', this.#calls.length);
    this.#once.set(onCall, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }
}

function checkedTimes(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

function findDescriptor(object, key) {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    if (descriptor) return descriptor;
  }
  return undefined;
}

/** Returns what undoes any later change to a property. */
function saveProperty(object, key) {
  const own = Object.getOwnPropertyDescriptor(object, key);
  return () => (own ? Object.defineProperty(object, key, own) : delete object[key]);
}

const splitOptions = (implementation, options) =>
  typeof implementation === 'object' && implementation !== null
    ? [undefined, implementation]
    : [implementation, options];

class MockTracker {
  #mocks = [];
  #timers;

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock-timers').MockTimers)());
  }

  #track(mocked) {
    this.#mocks.push(mocked.mock);
    return mocked;
  }

  fn(original = function () {}, second = undefined, third = {}) {
    if (typeof original === 'object' && original !== null) return this.fn(undefined, undefined, original);
    const [implementation = original, options] = splitOptions(second, third);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    return this.#track(MockFunctionContext.wrap(original, implementation, checkedTimes(options)));
  }

  method(object, methodName, third, fourth = {}) {
    if (typeof object !== 'function') validateObject(object, 'object');
    if (typeof methodName !== 'string' && typeof methodName !== 'symbol')
      throw invalidArgType('methodName', ['string', 'symbol'], methodName);
    const [implementation, options] = splitOptions(third, fourth);
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = checkedTimes(options);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");

    const slot = getter ? 'get' : setter ? 'set' : 'value';
    // Reading a built-in's lazy method is what turns it into a plain one.
    if (slot === 'value') void object[methodName];
    const descriptor = findDescriptor(object, methodName);
    const original = descriptor?.[slot];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const mocked = MockFunctionContext.wrap(
      original,
      implementation ?? original,
      times,
      saveProperty(object, methodName),
    );
    Object.defineProperty(object, methodName, { ...descriptor, [slot]: mocked });
    return this.#track(mocked);
  }

  getter(object, methodName, third, fourth) {
    const [implementation, options] = splitOptions(third, fourth);
    return this.method(object, methodName, implementation, { ...options, getter: true });
  }

  setter(object, methodName, third, fourth) {
    const [implementation, options] = splitOptions(third, fourth);
    return this.method(object, methodName, implementation, { ...options, setter: true });
  }

  module(specifier, options = {}) {
    const [caller] = require('internal/util/call-sites').callersOf(MockTracker.prototype.module, 1);
    const { MockModuleContext } = require('internal/test/mock-module');
    const mock = new MockModuleContext(specifier, options, caller?.getFileName());
    this.#mocks.push(mock);
    return mock;
  }

  property(object, propertyName, ...value) {
    validateObject(object, 'object');
    if (typeof propertyName !== 'string' && typeof propertyName !== 'symbol')
      throw invalidArgType('propertyName', ['string', 'symbol'], propertyName);
    const { MockPropertyContext } = require('internal/test/mock-property');
    const mock = new MockPropertyContext(object, propertyName, ...value);
    const get = (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver));
    return this.#track(new Proxy(object, { get }));
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

// Suites look for this method to decide what to skip.
if (!require('internal/flags').has('--experimental-test-module-mocks')) delete MockTracker.prototype.module;

module.exports = { MockTracker, saveProperty };
