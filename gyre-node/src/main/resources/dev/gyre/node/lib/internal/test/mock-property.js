const { invalidArgValue } = require('internal/errors');
const { validateInteger } = require('internal/validators');

/** The `mock` of a mocked property, which records each read and write. */
class MockPropertyContext {
  #accesses = [];
  #once = new Map();
  #value;
  #checkWritable;
  #putBack;

  constructor(object, key, value = undefined) {
    // Read first, since that turns a built-in's lazy property into a plain one.
    const original = object[key];
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    if (descriptor === undefined) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    this.#value = arguments.length > 2 ? value : original;
    this.#checkWritable = () => {
      if (!descriptor.writable) throw invalidArgValue('propertyName', key, 'cannot be set');
    };
    this.#putBack = () => Object.defineProperty(object, key, descriptor);
    Object.defineProperty(object, key, {
      get: () => this.#record('get', this.#value),
      set: this.mockImplementation.bind(this),
    });
  }

  #record(type, usual) {
    const index = this.#accesses.length;
    const value = this.#once.has(index) ? this.#once.get(index) : usual;
    this.#once.delete(index);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return this.#accesses.slice();
  }

  accessCount() {
    return this.#accesses.length;
  }

  mockImplementation(value) {
    this.#checkWritable();
    this.#value = this.#record('set', value);
  }

  mockImplementationOnce(value, onAccess = this.#accesses.length) {
    validateInteger(onAccess, 'onAccess', this.#accesses.length);
    this.#once.set(onAccess, value);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    this.#putBack();
  }
}

module.exports = { MockPropertyContext };
