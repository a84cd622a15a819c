// The algorithms of Web Crypto that Gyre has, and the reading of their parameters.
const { Buffer } = require('buffer');
const { DOMException } = require('internal/dom-exception');
const { codedError, invalidArgType } = require('internal/errors');
const { isBinary, toBytes } = require('internal/crypto/bytes');

const ENCRYPTING = ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'];
const SIGNING = ['sign', 'verify'];
const DERIVING = ['deriveKey', 'deriveBits'];

/** `keyType` is a KeyObject's asymmetric type, or says which kind of secret it is. */
const ALGORITHMS = [
  { name: 'RSASSA-PKCS1-v1_5', keyType: 'rsa', usages: SIGNING, jwkPrefix: 'RS' },
  { name: 'RSA-PSS', keyType: 'rsa', usages: SIGNING, jwkPrefix: 'PS' },
  { name: 'RSA-OAEP', keyType: 'rsa', usages: ENCRYPTING, jwkPrefix: 'RSA-OAEP-' },
  { name: 'ECDSA', keyType: 'ec', usages: SIGNING },
  { name: 'ECDH', keyType: 'ec', usages: DERIVING },
  { name: 'Ed25519', keyType: 'ed25519', usages: SIGNING },
  { name: 'Ed448', keyType: 'ed448', usages: SIGNING },
  { name: 'X25519', keyType: 'x25519', usages: DERIVING },
  { name: 'X448', keyType: 'x448', usages: DERIVING },
  { name: 'AES-CBC', keyType: 'aes', usages: ENCRYPTING },
  { name: 'AES-CTR', keyType: 'aes', usages: ENCRYPTING },
  { name: 'AES-GCM', keyType: 'aes', usages: ENCRYPTING },
  { name: 'AES-KW', keyType: 'aes', usages: ['wrapKey', 'unwrapKey'] },
  { name: 'HMAC', keyType: 'hmac', usages: SIGNING, jwkPrefix: 'HS' },
  { name: 'HKDF', keyType: 'material', usages: DERIVING },
  { name: 'PBKDF2', keyType: 'material', usages: DERIVING },
];
const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'].map((name) => ({ name }));

const refuse = (name, message, cause) => new DOMException(message, cause ? { name, cause } : name);

function required(parameters, member) {
  const value = parameters[member];
  if (value === undefined) throw codedError(TypeError, 'ERR_MISSING_OPTION', `${member} is required`);
  return value;
}

/** Reads a number as Web IDL's [EnforceRange] does. Without `usual`, the member is required. */
function readUnsigned(parameters, member, { most = 2 ** 32 - 1, usual } = {}) {
  if (parameters[member] === undefined && usual !== undefined) return usual;
  const value = Math.trunc(required(parameters, member));
  if (value >= 0 && value <= most) return value;
  throw codedError(TypeError, 'ERR_OUT_OF_RANGE', `${member} is outside the expected range of 0 to ${most}`);
}

function find(table, identifier) {
  const name = `${typeof identifier === 'object' && identifier !== null ? required(identifier, 'name') : identifier}`;
  const found = table.find((entry) => entry.name.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw refuse('NotSupportedError', 'Unrecognized algorithm name');
  return found;
}

/** Returns the algorithm's entry, with what the caller gave as `parameters`. */
function readAlgorithm(identifier, usage) {
  const table = ALGORITHMS.filter(({ usages }) => usage === undefined || usages.includes(usage));
  return { ...find(table, identifier), parameters: Object(identifier) };
}

const readHash = (identifier) => find(HASHES, identifier).name;

/** Copies a BufferSource, which its owner may change before the promise settles. */
function readBytes(value, name) {
  if (!isBinary(value)) throw invalidArgType(name, ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], value);
  return Buffer.from(toBytes(value));
}

const toArrayBuffer = (bytes) => new Uint8Array(bytes).buffer;

module.exports = { readAlgorithm, readBytes, readHash, readUnsigned, refuse, required, toArrayBuffer };
