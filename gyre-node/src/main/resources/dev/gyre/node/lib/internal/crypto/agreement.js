// Agreeing on a secret over an elliptic curve.
const { codedError, invalidArgValue } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validators');
const { encode, relay, toBytes } = require('internal/crypto/bytes');
const { KeyObject, kMaterial, wrongKeyType } = require('internal/crypto/key-object');

const agreement = binding('crypto.Agreement');

const kState = Symbol('kState');

function isCompressed(format) {
  if (format && format !== 'compressed' && format !== 'uncompressed') {
    throw codedError(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
  }
  return format === 'compressed';
}

function keyOf(ecdh, part) {
  const { key } = ecdh[kState];
  if (key === null) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', `Failed to get ECDH ${part} key`);
  return key;
}

function ECDH(curve) {
  if (!(this instanceof ECDH)) return new ECDH(curve);
  validateString(curve, 'curve');
  agreement.checkCurve(curve);
  this[kState] = { curve, key: null };
}

ECDH.convertKey = (key, curve, inputEncoding, outputEncoding, format) => {
  validateString(curve, 'curve');
  const parsed = agreement.fromPoint(curve, toBytes(key, 'key', inputEncoding));
  return encode(agreement.point(parsed, isCompressed(format)), outputEncoding);
};

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    this[kState].key = binding('crypto.Key').generate('ec', 0, 0, this[kState].curve);
    return this.getPublicKey(encoding, format);
  },

  getPublicKey(encoding, format) {
    return encode(agreement.point(keyOf(this, 'public'), isCompressed(format)), encoding);
  },

  getPrivateKey(encoding) {
    return encode(agreement.scalar(keyOf(this, 'private')), encoding);
  },

  setPrivateKey(key, encoding) {
    this[kState].key = agreement.fromScalar(this[kState].curve, toBytes(key, 'key', encoding));
    return this;
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const theirs = agreement.fromPoint(this[kState].curve, toBytes(key, 'key', inputEncoding));
    return encode(agreement.agree(keyOf(this, 'private'), theirs), outputEncoding);
  },
});

function diffieHellman(options, callback) {
  validateObject(options, 'options');
  const { privateKey, publicKey } = options;
  if (!(privateKey instanceof KeyObject)) throw invalidArgValue('options.privateKey', privateKey);
  if (!(publicKey instanceof KeyObject)) throw invalidArgValue('options.publicKey', publicKey);
  if (privateKey.type !== 'private') throw wrongKeyType(privateKey.type, 'private');
  if (publicKey.type === 'secret') throw wrongKeyType(publicKey.type, 'private or public');
  const [mine, theirs] = [privateKey.asymmetricKeyType, publicKey.asymmetricKeyType];
  if (mine !== theirs || !['ec', 'x25519', 'x448'].includes(mine)) {
    const message = `Incompatible key types for Diffie-Hellman: ${mine} and ${theirs}`;
    throw codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY', message);
  }
  if (callback === undefined) return encode(agreement.agree(privateKey[kMaterial], publicKey[kMaterial]));
  validateFunction(callback, 'callback');
  agreement.agree(privateKey[kMaterial], publicKey[kMaterial], relay(callback));
}

module.exports = { ECDH, createECDH: (curve) => new ECDH(curve), diffieHellman, getCurves: () => agreement.curves() };
