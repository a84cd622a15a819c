const { Buffer } = require('buffer');
const { invalidArgType, notSupported, outOfRange } = require('internal/errors');
const { validateFunction, validateInt32, validateObject } = require('internal/validators');
const { isBinary, relay, toBytes } = require('internal/crypto/bytes');

const random = binding('crypto.Random');

/** One run errs once in 2 ** 128 times at most, as do this many rounds of Miller-Rabin. */
const CHECKS_PER_RUN = 64;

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

/** How many runs of the binding's test are as sure as the rounds that were asked for. */
function readRuns(options = {}) {
  validateObject(options, 'options');
  const { checks = 0 } = options;
  validateInt32(checks, 'options.checks', 0);
  return Math.max(1, Math.ceil(checks / CHECKS_PER_RUN));
}

function checkPrime(candidate, options, callback = options) {
  validateFunction(callback, 'callback');
  const bytes = Buffer.from(readCandidate(candidate));
  const test = (runs) =>
    random.isPrime(bytes, (error, passed) =>
      passed && runs > 1 ? test(runs - 1) : relay(callback, Boolean)(error, passed),
    );
  test(readRuns(options === callback ? {} : options));
}

function checkPrimeSync(candidate, options) {
  const bytes = readCandidate(candidate);
  for (let runs = readRuns(options); runs > 0; runs--) {
    if (!random.isPrime(bytes)) return false;
  }
  return true;
}

function generatePrime(size, options, callback = options) {
  validateFunction(callback, 'callback');
  random.prime(size, relay(callback, shapePrime(size, options === callback ? {} : options)));
}

module.exports = {
  checkPrime,
  checkPrimeSync,
  generatePrime,
  generatePrimeSync: (size, options) => shapePrime(size, options)(random.prime(size)),
};
