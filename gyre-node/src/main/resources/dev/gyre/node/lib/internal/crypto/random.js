const { Buffer } = require('buffer');
const { invalidArgType, outOfRange } = require('internal/errors');
const { validateBoolean, validateFunction, validateNumber, validateObject } = require('internal/validators');
const { isBinary } = require('internal/crypto/bytes');

const random = binding('crypto.Random');

const LARGEST_SIZE = 2 ** 31 - 1;
const LARGEST_RANGE = 2 ** 48 - 1;
const WEB_QUOTA_BYTES = 65536;

function toSize(value, name, elementBytes, largest) {
  validateNumber(value, name);
  const bytes = value * elementBytes;
  if (!(bytes >= 0 && bytes <= largest)) throw outOfRange(name, `>= 0 && <= ${largest}`, bytes);
  return bytes >>> 0;
}

/** Returns the bytes of `target` to fill. For a typed array, offset and size count its elements. */
function region(target, offset = 0, size) {
  if (!isBinary(target)) throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  const elementBytes = target.BYTES_PER_ELEMENT ?? 1;
  const { byteLength } = target;
  const start = toSize(offset, 'offset', elementBytes, byteLength);
  const length = size === undefined ? byteLength - start : toSize(size, 'size', elementBytes, LARGEST_SIZE);
  if (start + length > byteLength) throw outOfRange('size + offset', `<= ${byteLength}`, start + length);
  return new Uint8Array(target.buffer ?? target, (target.byteOffset ?? 0) + start, length);
}

function randomFillSync(target, offset, size) {
  random.fill(region(target, offset, size));
  return target;
}

function randomFill(target, ...rest) {
  const found = rest.findIndex((argument) => typeof argument === 'function');
  const bytes = region(target, ...rest.slice(0, found < 0 ? 2 : found));
  const callback = rest[found < 0 ? 2 : found];
  validateFunction(callback, 'callback');
  random.fill(bytes, (error) => (error ? callback(error) : callback(null, target)));
}

function randomBytes(size, callback) {
  const bytes = Buffer.alloc(toSize(size, 'size', 1, LARGEST_SIZE));
  if (callback !== undefined) return randomFill(bytes, 0, bytes.length, callback);
  random.fill(bytes);
  return bytes;
}

function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > LARGEST_RANGE) throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${LARGEST_RANGE}`, max - min);
  const value = min + random.below(max - min);
  if (callback === undefined) return value;
  process.nextTick(callback, undefined, value);
}

function randomUUID(options) {
  if (options !== undefined) validateObject(options, 'options');
  validateBoolean(options?.disableEntropyCache ?? false, 'options.disableEntropyCache');
  return random.uuid();
}

function getRandomValues(array) {
  const refuse = (message, name) => new (require('internal/dom-exception').DOMException)(message, name);
  if (!ArrayBuffer.isView(array) || !/^(Big)?(Int|Uint)/.test(array[Symbol.toStringTag])) {
    throw refuse('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > WEB_QUOTA_BYTES) {
    throw refuse('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  }
  random.fill(array);
  return array;
}

module.exports = { getRandomValues, randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
