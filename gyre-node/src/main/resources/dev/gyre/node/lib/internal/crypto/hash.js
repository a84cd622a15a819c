const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { untimedAtFirst } = require('internal/first-call');
const { validateString, validateUint32 } = require('internal/validators');
const { encode, isBinary, toBytes, toData } = require('internal/crypto/bytes');
const { LazyStream, extendLazyStream } = require('internal/crypto/lazy-stream');

const digests = binding('crypto.Digest');

const kState = Symbol('kState');

function checkOpen({ result }) {
  if (result !== null) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
}

function readOutputLength(options) {
  const length = options?.outputLength;
  if (length !== undefined) validateUint32(length, 'options.outputLength');
  return length;
}

const finish = (state) => (state.result ??= digests.finish(state.native));

const common = {
  update(data, encoding) {
    checkOpen(this[kState]);
    digests.update(this[kState].native, toData(data, encoding));
    return this;
  },

  _transform(chunk, encoding, callback) {
    digests.update(this[kState].native, toData(chunk, encoding));
    callback();
  },

  _flush(callback) {
    callback(null, encode(finish(this[kState])));
  },
};

function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return new Hash(algorithm, options);
  const original = algorithm?.[kState];
  if (original === undefined) validateString(algorithm, 'algorithm');
  const length = readOutputLength(options);
  const native = original ? digests.copy(original.native, length) : digests.newHash(algorithm, length);
  this[kState] = { native, result: null, taken: false };
  LazyStream.call(this, options);
}

extendLazyStream(Hash, {
  ...common,

  copy(options) {
    checkOpen(this[kState]);
    return new Hash(this, options);
  },

  // A hash that was ended as a stream still gives its digest once.
  digest(encoding) {
    const state = this[kState];
    if (state.taken) checkOpen(state);
    state.taken = true;
    return encode(finish(state), encoding);
  },
});

function Hmac(algorithm, key, options) {
  if (!(this instanceof Hmac)) return new Hmac(algorithm, key, options);
  validateString(algorithm, 'hmac');
  const secret =
    typeof key === 'string' || isBinary(key)
      ? toBytes(key, 'key', options?.encoding)
      : require('internal/crypto/key-object').toSecretBytes(key);
  this[kState] = { native: digests.newHmac(algorithm, secret), result: null, taken: false };
  LazyStream.call(this, options);
}

extendLazyStream(Hmac, {
  ...common,

  digest(encoding) {
    const state = this[kState];
    const result = state.taken ? new ArrayBuffer(0) : finish(state);
    state.taken = true;
    return encode(result, encoding);
  },
});

function hash(algorithm, input, options = 'hex') {
  validateString(algorithm, 'algorithm');
  const data = toData(input, 'utf8', 'input');
  const encoding = typeof options === 'object' && options !== null ? (options.outputEncoding ?? 'hex') : options;
  validateString(encoding, 'outputEncoding');
  if (encoding !== 'buffer' && !require('buffer').Buffer.isEncoding(encoding)) {
    throw invalidArgValue('outputEncoding', encoding);
  }
  return encode(digests.digest(algorithm, data, readOutputLength(options)), encoding);
}

function timingSafeEqual(first, second) {
  const expected = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
  if (!isBinary(first)) throw invalidArgType('buf1', expected, first);
  if (!isBinary(second)) throw invalidArgType('buf2', expected, second);
  if (first.byteLength !== second.byteLength) {
    const message = 'Input buffers must have the same byte length';
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  }
  return digests.isEqual(first, second);
}

const newHash = untimedAtFirst((...args) => new Hash(...args));
const newHmac = untimedAtFirst((...args) => new Hmac(...args));

module.exports = {
  Hash,
  Hmac,
  createHash: (algorithm, options) => newHash(algorithm, options),
  createHmac: (algorithm, key, options) => newHmac(algorithm, key, options),
  getHashes: () => digests.names(),
  hash,
  timingSafeEqual,
};
