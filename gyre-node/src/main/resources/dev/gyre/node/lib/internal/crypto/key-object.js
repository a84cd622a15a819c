// KeyObject. A secret key holds a Buffer, and the others a handle of the binding.
const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateObject, validateOneOf } = require('internal/validators');
const { toBytes } = require('internal/crypto/bytes');

/** Marks a CryptoKey, and gives its KeyObject. */
const kKeyObject = Symbol('kKeyObject');
const kMaterial = Symbol('kMaterial');

const keys = () => binding('crypto.Key');

class KeyObject {
  #type;

  constructor(type, material) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    if (typeof material !== 'object' || material === null) throw invalidArgType('handle', 'object', material);
    this.#type = type;
    Object.defineProperty(this, kMaterial, { value: material });
  }

  static from(key) {
    if (key?.[kKeyObject] === undefined) throw invalidArgType('key', 'CryptoKey', key);
    return key[kKeyObject];
  }

  get type() {
    return this.#type;
  }

  equals(other) {
    if (!(other instanceof KeyObject)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    if (this.type !== other.type) return false;
    const asDer = { format: 'der', type: this.type === 'public' ? 'spki' : 'pkcs8' };
    const [mine, theirs] = [this, other].map((key) => (key.type === 'secret' ? key.export() : key.export(asDer)));
    return binding('crypto.Digest').isEqual(mine, theirs);
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  constructor(bytes) {
    super('secret', Buffer.from(bytes));
  }

  get symmetricKeySize() {
    return this[kMaterial].length;
  }

  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = this[kMaterial];
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : Buffer.from(bytes);
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return keys().type(this[kMaterial]);
  }

  get asymmetricKeyDetails() {
    return keys().details(this[kMaterial]);
  }

  export(options) {
    return require('internal/crypto/key-export').readEncoding(
      options,
      this.type,
      this.asymmetricKeyType,
    )(this[kMaterial]);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {
  constructor(native) {
    super('public', native);
  }
}

class PrivateKeyObject extends AsymmetricKeyObject {
  constructor(native) {
    super('private', native);
  }
}

/** Returns the KeyObject that a value is or wraps, or else undefined. */
const asKeyObject = (key) => (key instanceof KeyObject ? key : key?.[kKeyObject]);

function wrongKeyType(actual, expected) {
  const message = `Invalid key object type ${actual}, expected ${expected}.`;
  return codedError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

function toSecretBytes(key) {
  const object = asKeyObject(key);
  if (object === undefined) {
    const expected = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'string', 'KeyObject', 'CryptoKey'];
    throw invalidArgType('key', expected, key);
  }
  if (object.type !== 'secret') throw wrongKeyType(object.type, 'secret');
  return object[kMaterial];
}

module.exports = {
  KeyObject,
  PrivateKeyObject,
  PublicKeyObject,
  asKeyObject,
  createSecretKey: (key, encoding) => new SecretKeyObject(toBytes(key, 'key', encoding)),
  kKeyObject,
  kMaterial,
  toSecretBytes,
  wrongKeyType,
};
