// Making, importing and exporting CryptoKeys, by way of KeyObjects.
const { Buffer } = require('buffer');
const crypto = require('crypto');
const { newCryptoKey, slotsOf } = require('internal/crypto/crypto-key');
const { kKeyObject } = require('internal/crypto/key-object');
const {
  readBytes,
  readHash,
  readUnsigned,
  refuse,
  required,
  toArrayBuffer,
} = require('internal/crypto/subtle-algorithms');
const { checkAgainstKey, checkPermissions, exportedAlg } = require('internal/crypto/subtle-jwk');

const PUBLIC_USAGES = ['encrypt', 'verify', 'wrapKey'];
const SECRET_TYPES = ['aes', 'hmac', 'material'];
const CURVES = { __proto__: null, 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1' };
const AES_BITS = [128, 192, 256];

const hashOf = ({ parameters }) => ({ name: readHash(required(parameters, 'hash')) });

function curveOf({ parameters }) {
  const name = required(parameters, 'namedCurve');
  if (!(name in CURVES)) throw refuse('NotSupportedError', 'Unrecognized namedCurve');
  return name;
}

function usagesOf(type, { usages }) {
  return usages.filter((usage) => type === 'secret' || PUBLIC_USAGES.includes(usage) === (type === 'public'));
}

function checkUsages(usages, allowed, { name }) {
  if (!usages.every((usage) => allowed.includes(usage)))
    throw refuse('SyntaxError', `Unsupported key usage for ${name}`);
}

function hmacBits({ parameters }, usual) {
  const bits = readUnsigned(parameters, 'length', { usual });
  if (bits % 8 !== 0) throw refuse('NotSupportedError', 'The length of an HMAC key must be a multiple of 8');
  return bits;
}

/** Returns the `algorithm` of a CryptoKey. */
function describe(algorithm, key) {
  const { name, keyType } = algorithm;
  switch (keyType) {
    case 'aes':
      if (!AES_BITS.includes(key.symmetricKeySize * 8)) throw refuse('DataError', 'Invalid key length');
      return { name, length: key.symmetricKeySize * 8 };
    case 'hmac': {
      const length = key.symmetricKeySize * 8;
      if (length === 0) throw refuse('DataError', 'Zero-length key is not supported');
      if (hmacBits(algorithm, length) !== length) throw refuse('DataError', 'Invalid key length');
      return { name, length, hash: hashOf(algorithm) };
    }
    case 'rsa': {
      const publicExponent = new Uint8Array(Buffer.from(key.export({ format: 'jwk' }).e, 'base64url'));
      return { name, modulusLength: key.asymmetricKeyDetails.modulusLength, publicExponent, hash: hashOf(algorithm) };
    }
    case 'ec': {
      const namedCurve = curveOf(algorithm);
      if (CURVES[namedCurve] !== key.asymmetricKeyDetails.namedCurve) throw refuse('DataError', 'Named curve mismatch');
      return { name, namedCurve };
    }
    default:
      return { name };
  }
}

function wrap(key, algorithm, extractable, usages) {
  const allowed = usagesOf(key.type, algorithm);
  checkUsages(usages, allowed, algorithm);
  if (usages.length === 0 && key.type !== 'public') throw refuse('SyntaxError', 'Usages cannot be empty');
  return newCryptoKey(key, describe(algorithm, key), extractable, [...new Set(usages)]);
}

/** How many bits a new or derived secret key has. */
function secretBits(algorithm) {
  const { keyType, parameters } = algorithm;
  if (keyType === 'hmac') {
    const bits = hmacBits(algorithm, /-(1|256)$/.test(hashOf(algorithm).name) ? 512 : 1024);
    if (bits === 0) throw refuse('OperationError', 'The length of an HMAC key cannot be 0');
    return bits;
  }
  if (keyType === 'material') return null;
  if (keyType !== 'aes') throw refuse('NotSupportedError', 'Unrecognized algorithm name');
  if (!AES_BITS.includes(required(parameters, 'length'))) {
    throw refuse('OperationError', 'AES key length must be 128, 192, or 256 bits');
  }
  return parameters.length;
}

function generationOptions(algorithm) {
  const { keyType, parameters } = algorithm;
  if (keyType === 'ec') return { namedCurve: curveOf(algorithm) };
  if (keyType !== 'rsa') return {};
  const exponent = readBytes(required(parameters, 'publicExponent'), 'publicExponent').toString('hex');
  return { modulusLength: required(parameters, 'modulusLength'), publicExponent: parseInt(exponent, 16) };
}

async function generateKey(algorithm, extractable, usages) {
  const { keyType } = algorithm;
  if (keyType === 'material') throw refuse('NotSupportedError', 'Unrecognized algorithm name');
  checkUsages(usages, algorithm.usages, algorithm);
  if (SECRET_TYPES.includes(keyType)) {
    return wrap(crypto.createSecretKey(crypto.randomBytes(secretBits(algorithm) >> 3)), algorithm, extractable, usages);
  }
  const generate = crypto.generateKeyPair[Symbol.for('nodejs.util.promisify.custom')];
  const pair = await generate(keyType, generationOptions(algorithm)).catch((cause) => {
    throw refuse('OperationError', 'The operation failed for an operation-specific reason', cause);
  });
  const own = (key) => usages.filter((usage) => usagesOf(key.type, algorithm).includes(usage));
  return {
    publicKey: wrap(pair.publicKey, algorithm, true, own(pair.publicKey)),
    privateKey: wrap(pair.privateKey, algorithm, extractable, own(pair.privateKey)),
  };
}

function rawToJwk(bytes, algorithm) {
  if (algorithm.keyType !== 'ec') return { kty: 'OKP', crv: algorithm.name, x: bytes.toString('base64url') };
  const point = crypto.ECDH.convertKey(bytes, curveOf(algorithm)).subarray(1);
  const [x, y] = [point.subarray(0, point.length / 2), point.subarray(point.length / 2)];
  return { kty: 'EC', crv: curveOf(algorithm), x: x.toString('base64url'), y: y.toString('base64url') };
}

function decode(format, data, algorithm) {
  if (SECRET_TYPES.includes(algorithm.keyType)) {
    if (format === 'jwk' && data.kty !== 'oct') throw new Error('Invalid JWK "kty" Parameter');
    return crypto.createSecretKey(format === 'jwk' ? data.k : data, 'base64url');
  }
  if (format === 'spki') return crypto.createPublicKey({ key: data, format: 'der', type: format });
  if (format === 'pkcs8') return crypto.createPrivateKey({ key: data, format: 'der', type: format });
  const key = format === 'raw' ? rawToJwk(data, algorithm) : data;
  return (key.d === undefined ? crypto.createPublicKey : crypto.createPrivateKey)({ key, format: 'jwk' });
}

function formatsOf({ keyType }) {
  if (SECRET_TYPES.includes(keyType)) return keyType === 'material' ? ['raw'] : ['raw', 'jwk'];
  return ['spki', 'pkcs8', 'jwk', ...(keyType === 'rsa' ? [] : ['raw'])];
}

function importKey(format, keyData, algorithm, extractable, usages) {
  const { name, keyType } = algorithm;
  if (!formatsOf(algorithm).includes(format)) {
    throw refuse('NotSupportedError', `Unable to import ${name} key with format ${format}`);
  }
  if (keyType === 'material' && extractable) throw refuse('SyntaxError', `${name} keys are not extractable`);
  if (format === 'jwk') checkPermissions(keyData, algorithm, extractable, usages);
  const data = format === 'jwk' ? keyData : readBytes(keyData, 'keyData');
  let key;
  try {
    key = decode(format, data, algorithm);
  } catch (cause) {
    throw refuse('DataError', 'Invalid keyData', cause);
  }
  if (key.type !== 'secret' && key.asymmetricKeyType !== keyType) throw refuse('DataError', 'Invalid key type');
  const imported = wrap(key, algorithm, extractable, usages);
  if (format === 'jwk') checkAgainstKey(keyData, key, slotsOf(imported).algorithm);
  return imported;
}

function exportKey(format, { algorithm, extractable, type, usages, [kKeyObject]: key }) {
  // The standard calls this an InvalidAccessError, but Node 24 does not.
  if (!extractable) throw refuse('InvalidAccessException', 'key is not extractable');
  if (format === 'jwk') {
    const alg = exportedAlg(algorithm);
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...key.export({ format }) };
  }
  if (format === 'raw' && type === 'secret') return toArrayBuffer(key.export());
  if (format === 'raw' && type === 'public' && key.asymmetricKeyType !== 'rsa') {
    const { x, y } = key.export({ format: 'jwk' });
    const parts = y === undefined ? [x] : ['BA', x, y]; // An uncompressed point begins with the byte 4.
    return toArrayBuffer(Buffer.concat(parts.map((part) => Buffer.from(part, 'base64url'))));
  }
  if ((format === 'spki' && type === 'public') || (format === 'pkcs8' && type === 'private')) {
    return toArrayBuffer(key.export({ format: 'der', type: format }));
  }
  throw refuse('NotSupportedError', `Unable to export ${algorithm.name} ${type} key using ${format} format`);
}

module.exports = { exportKey, generateKey, importKey, secretBits };
