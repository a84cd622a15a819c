// Hashes and ciphers are streams, but seldom used as such. Their stream state, and the stream
// module itself, wait until a property that they lack is asked for.
const EventEmitter = require('events');

const kOptions = Symbol('streamOptions');
const STATE = ['_readableState', '_writableState'];

function LazyStream(options) {
  this[kOptions] = options;
}

function loadTransform() {
  const { Transform } = require('stream');
  Object.setPrototypeOf(LazyStream.prototype, Transform.prototype);
  return Transform.prototype;
}

// Stands in the prototype chain until Transform takes its place.
const standIn = new Proxy(EventEmitter.prototype, {
  get: (_target, name, receiver) => Reflect.get(loadTransform(), name, receiver),
  has: (_target, name) => name in loadTransform(),
  getPrototypeOf: loadTransform,
});
Object.setPrototypeOf(LazyStream.prototype, standIn);

function defineState(stream, name, value) {
  Object.defineProperty(stream, name, { value, writable: true, enumerable: true, configurable: true });
}

for (const name of STATE) {
  Object.defineProperty(LazyStream.prototype, name, {
    configurable: true,
    get() {
      if (!Object.hasOwn(this, kOptions)) return undefined;
      for (const each of STATE) defineState(this, each, undefined);
      loadTransform().constructor.call(this, { ...this[kOptions], decodeStrings: false });
      return this[name];
    },
    set(value) {
      defineState(this, name, value);
    },
  });
}

/** Makes a constructor's instances lazy streams with these methods. */
function extendLazyStream(constructor, methods) {
  Object.assign(constructor.prototype, methods);
  Object.setPrototypeOf(constructor.prototype, LazyStream.prototype);
  // Assigning to an instance then finds a plain property, and never consults the stand-in.
  Object.defineProperty(constructor.prototype, kOptions, { writable: true });
}

module.exports = { LazyStream, extendLazyStream };
