const { Buffer } = require('buffer');
const { invalidArgType, notSupported, outOfRange } = require('internal/errors');
const { validateFunction, validateInt32, validateObject } = require('internal/validators');
const { isBinary, relay, toBytes } = require('internal/crypto/bytes');

const random = binding('crypto.Random');

function toBuffer(number) {
  const digits = number.toString(16);
  return Buffer.from(digits.padStart(digits.length + (digits.length % 2), '0'), 'hex');
}

function readCandidate(candidate) {
  if (isBinary(candidate)) return toBytes(candidate);
  if (typeof candidate !== 'bigint') {
    throw invalidArgType('candidate', ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint'], candidate);
  }
  if (candidate < 0n) throw outOfRange('candidate', '>= 0', candidate);
  return toBuffer(candidate);
}

/** Checks a request for a prime, and returns the function that shapes its result. */
function shapePrime(size, options = {}) {
  validateInt32(size, 'size', 2);
  validateObject(options, 'options');
  if (options.safe || options.add !== undefined) throw notSupported('The "safe" and "add" options of generatePrime');
  return (prime) => (options.bigint ? prime : Uint8Array.from(toBuffer(prime)).buffer);
}

function checkPrime(candidate, options, callback = options) {
  validateFunction(callback, 'callback');
  random.isPrime(readCandidate(candidate), relay(callback, Boolean));
}

function generatePrime(size, options, callback = options) {
  validateFunction(callback, 'callback');
  random.prime(size, relay(callback, shapePrime(size, options === callback ? {} : options)));
}

module.exports = {
  checkPrime,
  checkPrimeSync: (candidate) => random.isPrime(readCandidate(candidate)),
  generatePrime,
  generatePrimeSync: (size, options) => shapePrime(size, options)(random.prime(size)),
};
