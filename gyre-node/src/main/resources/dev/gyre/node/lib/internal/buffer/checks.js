// Argument checks for Buffer. The modules that build errors are loaded only when one is thrown.
const MAX_LENGTH = 2 ** 31 - 9; // The longest array that a JVM makes.

const errors = () => require('internal/errors');
const validators = () => require('internal/validators');
const tagOf = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;

const isUint8Array = (value) => tagOf.call(value) === 'Uint8Array';

function isArrayBuffer(value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || ArrayBuffer.isView(value)) return false;
  return hasLengthOf(ArrayBuffer, value) || hasLengthOf(SharedArrayBuffer, value);
}

/** Unlike `instanceof`, this knows buffers from other contexts and is not fooled by a prototype. */
function hasLengthOf(type, value) {
  try {
    return Reflect.get(type.prototype, 'byteLength', value) >= 0;
  } catch {
    return false;
  }
}

function checkBytes(value, name) {
  if (!isUint8Array(value)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

function checkView(value, name) {
  if (!ArrayBuffer.isView(value)) throw errors().invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

function checkOffset(value, name, max = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(value) || value < 0 || value > max) validators().validateInteger(value, name, 0, max);
}

function checkSize(size) {
  if (!(typeof size === 'number' && size >= 0 && size <= MAX_LENGTH)) {
    validators().validateNumber(size, 'size', 0, MAX_LENGTH);
  }
}

function outOfBounds(name) {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = {
  MAX_LENGTH,
  errors,
  validators,
  isUint8Array,
  isArrayBuffer,
  checkBytes,
  checkView,
  checkOffset,
  checkSize,
  outOfBounds,
};
