// Reading the many forms in which Node takes a public or private key.
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateObject, validateOneOf, validateString } = require('internal/validators');
const { isBinary, toBytes } = require('internal/crypto/bytes');
const {
  PrivateKeyObject,
  PublicKeyObject,
  asKeyObject,
  kMaterial,
  wrongKeyType,
} = require('internal/crypto/key-object');

const keys = binding('crypto.Key');

const KEY_SOURCES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'string', 'KeyObject', 'CryptoKey'];
const JWK_FIELDS = {
  RSA: { public: ['n', 'e'], private: ['d', 'p', 'q', 'dp', 'dq', 'qi'] },
  EC: { public: ['crv', 'x', 'y'], private: ['d'], curves: ['P-256', 'secp256k1', 'P-384', 'P-521'] },
  OKP: { public: ['crv', 'x'], private: ['d'], curves: ['Ed25519', 'Ed448', 'X25519', 'X448'] },
};

const isEncoded = (key) => typeof key === 'string' || isBinary(key);

function fromJwk(jwk, needsPrivate) {
  validateObject(jwk, 'key.key');
  validateOneOf(jwk.kty, 'key.kty', Object.keys(JWK_FIELDS));
  const fields = JWK_FIELDS[jwk.kty];
  const names = ['kty', ...fields.public, ...(needsPrivate ? fields.private : [])];
  for (const name of names) validateString(jwk[name], `key.${name}`);
  if (fields.curves) validateOneOf(jwk.crv, 'key.crv', fields.curves);
  // Node reads these as loosely as any base64.
  const tidy = (name) =>
    name === 'kty' || name === 'crv' ? jwk[name] : Buffer.from(jwk[name], 'base64').toString('base64url');
  return keys.fromJwk(names.flatMap((name) => [name, tidy(name)]));
}

function fromEncoded({ key, format = 'pem', type, passphrase, encoding }, needsPrivate) {
  if (format !== 'pem' && format !== 'der') throw invalidArgValue('options.format', format);
  const structures = needsPrivate ? ['pkcs1', 'pkcs8', 'sec1'] : ['pkcs1', 'spki', 'pkcs8', 'sec1'];
  if (format === 'der' && !structures.includes(type)) throw invalidArgValue('options.type', type);
  const password = passphrase == null ? undefined : toBytes(passphrase, 'key.passphrase', encoding);
  return keys.read(toBytes(key, 'key.key', encoding), format === 'der' ? type : undefined, password, needsPrivate);
}

/** Returns the binding's handle for a key. A private key also serves where a public one is needed. */
function toNativeKey(given, needsPrivate) {
  if (isEncoded(given)) return fromEncoded({ key: given }, needsPrivate);
  const object = asKeyObject(given) ?? asKeyObject(given?.key);
  if (object !== undefined) {
    if (object.type === 'private' || (object.type === 'public' && !needsPrivate)) return object[kMaterial];
    throw wrongKeyType(object.type, needsPrivate ? 'private' : 'private or public');
  }
  if (typeof given !== 'object' || given === null) throw invalidArgType('key', KEY_SOURCES, given);
  if (given.format === 'jwk') return fromJwk(given.key, needsPrivate);
  if (!isEncoded(given.key)) throw invalidArgType('key.key', KEY_SOURCES, given.key);
  return fromEncoded(given, needsPrivate);
}

function createPrivateKey(key) {
  if (asKeyObject(key) ?? asKeyObject(key?.key)) throw invalidArgType('key', KEY_SOURCES.slice(0, 5), key);
  return new PrivateKeyObject(toNativeKey(key, true));
}

function createPublicKey(key) {
  if (asKeyObject(key)?.type === 'public') throw wrongKeyType('public', 'private');
  return new PublicKeyObject(toNativeKey(key, false));
}

module.exports = { createPrivateKey, createPublicKey, toNativeKey };
