// Writing a public or private key as PEM, DER or JWK.
const { Buffer } = require('buffer');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { isBinary, toBytes } = require('internal/crypto/bytes');

const keys = binding('crypto.Key');

const STRUCTURES = { public: ['spki', 'pkcs1'], private: ['pkcs8', 'pkcs1', 'sec1'] };
const ONLY_FOR = { pkcs1: 'rsa', sec1: 'ec' };

function incompatible(encoding, reason) {
  return codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${encoding} ${reason}.`);
}

function readEncryption({ format, type, cipher, passphrase }, name) {
  if (cipher == null && passphrase === undefined) return [];
  if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') throw incompatible(type, 'does not support encryption');
  if (typeof passphrase !== 'string' && !isBinary(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  return [cipher, toBytes(passphrase)];
}

/** Checks the options of an export, and returns the function that does it to a key's handle. */
function readEncoding(options, side, keyType, name = 'options') {
  validateObject(options, name);
  const { format, type } = options;
  const isPrivate = side === 'private';
  if (format === 'jwk') {
    if (isPrivate && options.passphrase !== undefined) throw incompatible('jwk', 'does not support encryption');
    return (native) => keys.toJwk(native, isPrivate);
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if (!STRUCTURES[side].includes(type)) throw invalidArgValue(`${name}.type`, type);
  if (type in ONLY_FOR && ONLY_FOR[type] !== keyType) {
    throw incompatible(type, `can only be used for ${ONLY_FOR[type].toUpperCase()} keys`);
  }
  const encryption = isPrivate ? readEncryption(options, name) : [];
  return (native) => {
    const written = keys.write(native, isPrivate, type, format === 'pem', ...encryption);
    return format === 'pem' ? written : Buffer.from(written);
  };
}

module.exports = { readEncoding };
