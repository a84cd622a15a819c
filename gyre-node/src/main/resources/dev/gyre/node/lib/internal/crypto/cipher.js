const { Buffer } = require('buffer');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInt32, validateObject, validateString } = require('internal/validators');
const { isBinary, toBytes, toData } = require('internal/crypto/bytes');
const { LazyStream, extendLazyStream } = require('internal/crypto/lazy-stream');

const ciphers = binding('crypto.Cipher');

const kState = Symbol('kState');

function start(cipher, encrypts, name, key, iv, options) {
  validateString(name, 'cipher');
  const secret =
    typeof key === 'string' || isBinary(key)
      ? toBytes(key, 'key', options?.encoding)
      : require('internal/crypto/key-object').toSecretBytes(key);
  const nonce = iv === null ? Buffer.alloc(0) : toBytes(iv, 'iv');
  const tagLength = options?.authTagLength;
  if (tagLength != null && tagLength >>> 0 !== tagLength) throw invalidArgValue('options.authTagLength', tagLength);
  cipher[kState] = { native: ciphers.create(name, encrypts, secret, nonce, tagLength), decoder: null };
  LazyStream.call(cipher, options);
}

// A character, or a group of base64, may straddle two results.
function output(state, memory, encoding, isLast) {
  const bytes = Buffer.from(memory);
  if (!encoding || encoding === 'buffer') return bytes;
  const decoder = new (require('string_decoder').StringDecoder)(encoding);
  state.decoder ??= decoder;
  if (state.decoder.encoding !== decoder.encoding)
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
  return isLast ? state.decoder.end(bytes) : state.decoder.write(bytes);
}

const common = {
  update(data, inputEncoding, outputEncoding) {
    const state = this[kState];
    return output(state, ciphers.update(state.native, toData(data, inputEncoding)), outputEncoding, false);
  },

  final(outputEncoding) {
    return output(this[kState], ciphers.finish(this[kState].native), outputEncoding, true);
  },

  setAutoPadding(autoPadding = true) {
    ciphers.setPadding(this[kState].native, autoPadding);
    return this;
  },

  setAAD(data, options) {
    ciphers.addAssociatedData(this[kState].native, toBytes(data, 'aadbuf', options?.encoding));
    return this;
  },

  _transform(chunk, encoding, callback) {
    callback(null, this.update(chunk, encoding));
  },

  _flush(callback) {
    let last;
    try {
      last = this.final();
    } catch (error) {
      return callback(error);
    }
    callback(null, last);
  },
};

function Cipheriv(cipher, key, iv, options) {
  if (!(this instanceof Cipheriv)) return new Cipheriv(cipher, key, iv, options);
  start(this, true, cipher, key, iv, options);
}

extendLazyStream(Cipheriv, {
  ...common,

  getAuthTag() {
    return Buffer.from(ciphers.tag(this[kState].native));
  },
});

function Decipheriv(cipher, key, iv, options) {
  if (!(this instanceof Decipheriv)) return new Decipheriv(cipher, key, iv, options);
  start(this, false, cipher, key, iv, options);
}

extendLazyStream(Decipheriv, {
  ...common,

  setAuthTag(tag, encoding) {
    ciphers.expectTag(this[kState].native, toBytes(tag, 'buffer', encoding));
    return this;
  },
});

function getCipherInfo(name, options = {}) {
  if (typeof name !== 'string' && typeof name !== 'number')
    throw invalidArgType('nameOrNid', ['string', 'number'], name);
  validateObject(options, 'options');
  const { keyLength, ivLength } = options;
  if (keyLength !== undefined) validateInt32(keyLength, 'options.keyLength');
  if (ivLength !== undefined) validateInt32(ivLength, 'options.ivLength');
  return ciphers.describe(String(name), keyLength, ivLength);
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (cipher, key, iv, options) => new Cipheriv(cipher, key, iv, options),
  createDecipheriv: (cipher, key, iv, options) => new Decipheriv(cipher, key, iv, options),
  getCipherInfo,
  getCiphers: () => ciphers.names(),
};
