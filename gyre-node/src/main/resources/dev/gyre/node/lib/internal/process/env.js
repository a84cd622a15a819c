// process.env turns every value into a string. It is this program's own copy of the environment.
const variables = binding('Process').environment();

function refuse(message) {
  return require('internal/errors').codedError(TypeError, 'ERR_INVALID_OBJECT_DEFINE_PROPERTY', message);
}

function setTimeZone(name) {
  binding('Process').checkMaySetZone();
  binding('engine.System').setTimeZone(name);
}

function set(target, name, value) {
  const [key, text] = [`${name}`, `${value}`];
  if (key === 'TZ') setTimeZone(text);
  if (key !== '') {
    Object.defineProperty(target, key, {
      __proto__: null,
      value: text,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  }
  return true;
}

module.exports = new Proxy(variables, {
  set,
  defineProperty(target, name, descriptor) {
    if (Object.hasOwn(descriptor, 'get') || Object.hasOwn(descriptor, 'set')) {
      throw refuse("'process.env' does not accept an accessor(getter/setter) descriptor");
    }
    if (!descriptor.configurable || !descriptor.writable || !descriptor.enumerable) {
      throw refuse("'process.env' only accepts a configurable, writable, and enumerable data descriptor");
    }
    return set(target, name, descriptor.value);
  },
  deleteProperty(target, name) {
    if (name === 'TZ') setTimeZone(undefined);
    return Reflect.deleteProperty(target, name);
  },
});
