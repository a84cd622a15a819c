const { invalidArgValue, notSupported } = require('internal/errors');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('internal/validators');
const { PrivateKeyObject, PublicKeyObject, createSecretKey } = require('internal/crypto/key-object');
const { readEncoding } = require('internal/crypto/key-export');
const { randomBytes } = require('internal/crypto/random');

const keys = binding('crypto.Key');

const USUAL_EXPONENT = 0x10001;
const PSS_LIMITS = ['hashAlgorithm', 'hash', 'mgf1HashAlgorithm', 'mgf1Hash', 'saltLength'];

/** Returns the binding's arguments: type, modulus bits, public exponent and curve. */
function readParameters(type, options) {
  validateString(type, 'type');
  if (options !== undefined || /^(rsa|ec$)/.test(type)) validateObject(options, 'options');
  switch (type) {
    case 'rsa':
    case 'rsa-pss':
      validateUint32(options.modulusLength, 'options.modulusLength');
      validateUint32(options.publicExponent ?? USUAL_EXPONENT, 'options.publicExponent');
      if (type === 'rsa-pss' && PSS_LIMITS.some((name) => options[name] !== undefined)) {
        throw notSupported('Generating an RSA-PSS key that is tied to a hash or salt length');
      }
      return [type, options.modulusLength, options.publicExponent ?? USUAL_EXPONENT, ''];
    case 'ec':
      validateString(options.namedCurve, 'options.namedCurve');
      if (options.paramEncoding === 'explicit') throw notSupported('Explicit curve parameters');
      validateOneOf(options.paramEncoding ?? 'named', 'options.paramEncoding', ['named', 'explicit']);
      return [type, 0, 0, options.namedCurve];
    case 'ed25519':
    case 'ed448':
    case 'x25519':
    case 'x448':
      return [type, 0, 0, ''];
    default:
      if (/^(dsa|dh|ml-.*|slh-.*)$/.test(type)) throw notSupported(`The key type '${type}'`);
      throw invalidArgValue('type', type, 'must be a supported key type');
  }
}

/** Returns the function that turns a new key's handle into the pair that was asked for. */
function readEncodings(type, options) {
  const [toPublic, toPrivate] = [PublicKeyObject, PrivateKeyObject].map((Class) => {
    const side = Class === PublicKeyObject ? 'public' : 'private';
    const encoding = options?.[`${side}KeyEncoding`];
    if (encoding == null) return (native) => new Class(native);
    return readEncoding(encoding, side, type, `options.${side}KeyEncoding`);
  });
  return (native) => ({ publicKey: toPublic(native), privateKey: toPrivate(native) });
}

function generateKeyPairSync(type, options) {
  const parameters = readParameters(type, options);
  return readEncodings(type, options)(keys.generate(...parameters));
}

function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const parameters = readParameters(type, options);
  const toPair = readEncodings(type, options);
  keys.generate(...parameters, (error, native) => {
    if (error) return callback(error);
    let pair;
    try {
      pair = toPair(native);
    } catch (failure) {
      return callback(failure);
    }
    callback(null, pair.publicKey, pair.privateKey);
  });
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  configurable: true,
  value: (type, options) =>
    new Promise((resolve, reject) => {
      generateKeyPair(type, options, (error, publicKey, privateKey) =>
        error ? reject(error) : resolve({ publicKey, privateKey }),
      );
    }),
});

function secretLength(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  if (type === 'hmac') validateInteger(options.length, 'options.length', 8, 2 ** 31 - 1);
  else if (type === 'aes') validateOneOf(options.length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  return options.length >> 3;
}

function generateKey(type, options, callback) {
  validateFunction(callback, 'callback');
  randomBytes(secretLength(type, options), (error, bytes) => callback(error, bytes && createSecretKey(bytes)));
}

module.exports = {
  generateKey,
  generateKeyPair,
  generateKeyPairSync,
  generateKeySync: (type, options) => createSecretKey(randomBytes(secretLength(type, options))),
};
