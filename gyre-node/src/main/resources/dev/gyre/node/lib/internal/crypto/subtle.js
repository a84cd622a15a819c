// SubtleCrypto: checks that a key may be used so, and words failures as Web Crypto does.
const { Buffer } = require('buffer');
const { DOMException } = require('internal/dom-exception');
const { illegalConstructor } = require('internal/errors');
const { asWebInterface } = require('internal/web-interface');
const { slotsOf } = require('internal/crypto/crypto-key');
const { readAlgorithm, readBytes, readHash, refuse, toArrayBuffer } = require('internal/crypto/subtle-algorithms');
const keys = require('internal/crypto/subtle-keys');
const operations = require('internal/crypto/subtle-operations');

/** Returns the algorithm and the key's slots, if this key may be used with it in this way. */
function permit(identifier, cryptoKey, usage) {
  const algorithm = readAlgorithm(identifier, usage);
  const key = slotsOf(cryptoKey);
  if (key.algorithm.name !== algorithm.name) throw refuse('InvalidAccessError', 'Key algorithm mismatch');
  if (!key.usages.includes(usage)) throw refuse('InvalidAccessError', `Unable to use this key to ${usage}`);
  return [algorithm, key];
}

const isBadArgument = (error) =>
  error instanceof TypeError && /^ERR_(INVALID_ARG_TYPE|MISSING_OPTION|OUT_OF_RANGE)$/.test(error.code);

async function perform(operation, ...args) {
  try {
    const result = await operation(...args);
    return typeof result === 'boolean' ? result : toArrayBuffer(result);
  } catch (cause) {
    if (cause instanceof DOMException || isBadArgument(cause)) throw cause;
    throw refuse('OperationError', 'The operation failed for an operation-specific reason', cause);
  }
}

function parseJwk(bytes) {
  try {
    return JSON.parse(Buffer.from(bytes).toString());
  } catch {
    // The parser's message would quote the decrypted text.
    throw refuse('DataError', 'Invalid wrapped JWK key');
  }
}

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  async digest(algorithm, data) {
    return perform(operations.digest, readHash(algorithm), readBytes(data, 'data'));
  }

  async encrypt(algorithm, key, data) {
    return perform(operations.cipher, true, ...permit(algorithm, key, 'encrypt'), readBytes(data, 'data'));
  }

  async decrypt(algorithm, key, data) {
    return perform(operations.cipher, false, ...permit(algorithm, key, 'decrypt'), readBytes(data, 'data'));
  }

  async sign(algorithm, key, data) {
    return perform(operations.sign, ...permit(algorithm, key, 'sign'), readBytes(data, 'data'));
  }

  async verify(algorithm, key, signature, data) {
    const inputs = [readBytes(signature, 'signature'), readBytes(data, 'data')];
    return perform(operations.verify, ...permit(algorithm, key, 'verify'), ...inputs);
  }

  async deriveBits(algorithm, key, length = null) {
    return perform(
      operations.deriveBits,
      ...permit(algorithm, key, 'deriveBits'),
      length === null ? null : length >>> 0,
    );
  }

  async deriveKey(algorithm, key, derivedAlgorithm, extractable, usages) {
    const derived = readAlgorithm(derivedAlgorithm);
    const bits = await perform(operations.deriveBits, ...permit(algorithm, key, 'deriveKey'), keys.secretBits(derived));
    return keys.importKey('raw', bits, derived, extractable, [...usages]);
  }

  async generateKey(algorithm, extractable, usages) {
    return keys.generateKey(readAlgorithm(algorithm), extractable, [...usages]);
  }

  async importKey(format, keyData, algorithm, extractable, usages) {
    return keys.importKey(format, keyData, readAlgorithm(algorithm), extractable, [...usages]);
  }

  async exportKey(format, key) {
    return keys.exportKey(format, slotsOf(key));
  }

  async wrapKey(format, key, wrappingKey, wrapAlgorithm) {
    const [algorithm, slots] = permit(wrapAlgorithm, wrappingKey, 'wrapKey');
    const exported = keys.exportKey(format, slotsOf(key));
    const data = Buffer.from(format === 'jwk' ? JSON.stringify(exported) : exported);
    // Key wrap takes whole blocks of eight bytes, and JSON may end in spaces.
    const spaces = format === 'jwk' && algorithm.name === 'AES-KW' ? -data.length & 7 : 0;
    return perform(operations.cipher, true, algorithm, slots, Buffer.concat([data, Buffer.alloc(spaces, ' ')]));
  }

  async unwrapKey(format, wrappedKey, unwrappingKey, unwrapAlgorithm, keyAlgorithm, extractable, usages) {
    const permitted = permit(unwrapAlgorithm, unwrappingKey, 'unwrapKey');
    const data = await perform(operations.cipher, false, ...permitted, readBytes(wrappedKey, 'wrappedKey'));
    const keyData = format === 'jwk' ? parseJwk(data) : data;
    return keys.importKey(format, keyData, readAlgorithm(keyAlgorithm), extractable, [...usages]);
  }
}
asWebInterface(SubtleCrypto);

module.exports = { SubtleCrypto, subtle: Object.create(SubtleCrypto.prototype) };
