// Deriving keys: PBKDF2, scrypt and HKDF. Each reader checks the arguments of both of its forms.
const { codedError, outOfRange } = require('internal/errors');
const {
  validateFunction,
  validateInt32,
  validateInteger,
  validateString,
  validateUint32,
} = require('internal/validators');
const { encode, isBinary, relay, toBytes } = require('internal/crypto/bytes');

const derivation = binding('crypto.Derivation');

const LONGEST_INFO_BYTES = 1024;
const SCRYPT_OPTIONS = [
  ['N', 'cost', 16384],
  ['r', 'blockSize', 8],
  ['p', 'parallelization', 1],
];

function readPbkdf2(password, salt, iterations, keylen, digest) {
  validateString(digest, 'digest');
  validateInt32(iterations, 'iterations', 1);
  validateInt32(keylen, 'keylen', 0);
  return [digest, toBytes(password, 'password'), toBytes(salt, 'salt'), iterations, keylen];
}

function readScrypt(password, salt, keylen, options = {}) {
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  validateInt32(keylen, 'keylen', 0);
  const [N, r, p] = SCRYPT_OPTIONS.map(([name, alias, usual]) => {
    if (options[name] !== undefined && options[alias] !== undefined) {
      const message = `Option "${name}" cannot be used in combination with option "${alias}"`;
      throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
    }
    const value = options[name] ?? options[alias] ?? 0;
    validateUint32(value, name);
    return value || usual;
  });
  validateInteger(options.maxmem ?? 0, 'maxmem', 0);
  const refuse = (reason) =>
    codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${reason}`);
  if (N < 2 || (N & (N - 1)) !== 0 || N >= 2 ** Math.min(16 * r, 31) || p * r >= 2 ** 21) throw refuse('');
  if (128 * r * (N + p + 2) > (options.maxmem || 32 << 20)) throw refuse(': memory limit exceeded');
  return [...inputs, N, r, p, keylen];
}

function readHkdf(digest, key, salt, info, length) {
  validateString(digest, 'digest');
  const secret =
    typeof key === 'string' || isBinary(key) ? toBytes(key) : require('internal/crypto/key-object').toSecretBytes(key);
  const context = toBytes(info, 'info');
  validateInt32(length, 'length', 0);
  if (context.length > LONGEST_INFO_BYTES)
    throw outOfRange('info', 'must not contain more than 1024 bytes', context.length);
  return [digest, secret, toBytes(salt, 'salt'), context, length];
}

function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  const inputs = readPbkdf2(password, salt, iterations, keylen, typeof digest === 'function' ? undefined : digest);
  validateFunction(callback, 'callback');
  derivation.pbkdf2(...inputs, relay(callback));
}

function scrypt(password, salt, keylen, options, callback = options) {
  const inputs = readScrypt(password, salt, keylen, options === callback ? undefined : options);
  validateFunction(callback, 'callback');
  derivation.scrypt(...inputs, relay(callback));
}

function hkdf(digest, key, salt, info, length, callback) {
  const inputs = readHkdf(digest, key, salt, info, length);
  validateFunction(callback, 'callback');
  derivation.hkdf(
    ...inputs,
    relay(callback, (memory) => memory),
  );
}

module.exports = {
  hkdf,
  hkdfSync: (...args) => derivation.hkdf(...readHkdf(...args)),
  pbkdf2,
  pbkdf2Sync: (...args) => encode(derivation.pbkdf2(...readPbkdf2(...args))),
  scrypt,
  scryptSync: (...args) => encode(derivation.scrypt(...readScrypt(...args))),
};
