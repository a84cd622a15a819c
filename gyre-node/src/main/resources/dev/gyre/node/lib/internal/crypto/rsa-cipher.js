const { codedError } = require('internal/errors');
const { validateString } = require('internal/validators');
const { encode, toBytes } = require('internal/crypto/bytes');
const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = require('internal/crypto/constants').constants;
const { toNativeKey } = require('internal/crypto/key-import');

function rsaOperation({ usesPrivate, encrypts, usualPadding }) {
  return (options, buffer) => {
    const key = toNativeKey(options, usesPrivate);
    const { oaepHash = 'sha1', oaepLabel = '', encoding } = options;
    const padding = (options.padding || usualPadding) >>> 0;
    validateString(oaepHash, 'key.oaepHash');
    if (usesPrivate && !encrypts && padding === RSA_PKCS1_PADDING) {
      // Whether this padding is valid would leak the plain text to whoever can ask often enough.
      const message = 'RSA_PKCS1_PADDING is no longer supported for private decryption';
      throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
    }
    const label = toBytes(oaepLabel, 'key.oaepLabel', encoding);
    const data = toBytes(buffer, 'buffer', encoding);
    return encode(binding('crypto.Rsa').transform(key, usesPrivate, encrypts, padding, oaepHash, label, data));
  };
}

module.exports = {
  publicEncrypt: rsaOperation({ usesPrivate: false, encrypts: true, usualPadding: RSA_PKCS1_OAEP_PADDING }),
  privateDecrypt: rsaOperation({ usesPrivate: true, encrypts: false, usualPadding: RSA_PKCS1_OAEP_PADDING }),
  privateEncrypt: rsaOperation({ usesPrivate: true, encrypts: true, usualPadding: RSA_PKCS1_PADDING }),
  publicDecrypt: rsaOperation({ usesPrivate: false, encrypts: false, usualPadding: RSA_PKCS1_PADDING }),
};
