const { Buffer } = require('buffer');
const { Writable } = require('stream');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateBuffer, validateFunction, validateString } = require('internal/validators');
const { encode, relay, toBytes, toData } = require('internal/crypto/bytes');
const { toNativeKey } = require('internal/crypto/key-import');

const signatures = binding('crypto.Signature');

const LONGEST_CONTEXT_BYTES = 255;
const kState = Symbol('kState');

/** Returns the binding's leading arguments: key, digest, padding, salt length, whether P1363, and context. */
function readScheme(algorithm, key, signs) {
  if (algorithm != null) validateString(algorithm, 'algorithm');
  if (signs && !key) throw codedError(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  const native = toNativeKey(key, signs);
  const { padding, saltLength, dsaEncoding = 'der', context } = key;
  for (const [name, value] of Object.entries({ padding, saltLength })) {
    if (value !== undefined && value !== (value | 0)) throw invalidArgValue(`options.${name}`, value);
  }
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  if (context !== undefined) validateBuffer(context, 'options.context');
  if (context?.byteLength > LONGEST_CONTEXT_BYTES) {
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `context string must be at most ${LONGEST_CONTEXT_BYTES} bytes`);
  }
  return [native, algorithm, padding, saltLength, dsaEncoding !== 'der', context];
}

function sign(algorithm, data, key, callback) {
  const inputs = [...readScheme(algorithm, key, true), toBytes(data, 'data')];
  if (callback === undefined) return encode(signatures.sign(...inputs));
  validateFunction(callback, 'callback');
  signatures.sign(...inputs, relay(callback));
}

function verify(algorithm, data, key, signature, callback) {
  const inputs = [...readScheme(algorithm, key, false), toBytes(data, 'data'), toBytes(signature, 'signature')];
  if (callback === undefined) return signatures.verify(...inputs);
  validateFunction(callback, 'callback');
  signatures.verify(...inputs, relay(callback, Boolean));
}

// The JDK wants the key before the data and Node gives it after, so the data is kept until then.
function start(stream, algorithm, options) {
  validateString(algorithm, 'algorithm');
  signatures.checkDigest(algorithm);
  stream[kState] = { algorithm, chunks: [] };
  Writable.call(stream, options);
}

function openChunks(stream) {
  const { chunks } = stream[kState];
  if (chunks === null) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return chunks;
}

function takeData(stream) {
  const data = Buffer.concat(openChunks(stream));
  stream[kState].chunks = null;
  return data;
}

function extendWritable(constructor, methods) {
  Object.setPrototypeOf(constructor.prototype, Writable.prototype);
  Object.setPrototypeOf(constructor, Writable);
  Object.assign(constructor.prototype, methods, {
    update(data, encoding) {
      openChunks(this).push(Buffer.from(toData(data, encoding)));
      return this;
    },

    _write(chunk, encoding, callback) {
      this.update(chunk, encoding);
      callback();
    },
  });
}

function Sign(algorithm, options) {
  if (!(this instanceof Sign)) return new Sign(algorithm, options);
  start(this, algorithm, options);
}

extendWritable(Sign, {
  sign(key, encoding) {
    return encode(signatures.sign(...readScheme(this[kState].algorithm, key, true), takeData(this)), encoding);
  },
});

function Verify(algorithm, options) {
  if (!(this instanceof Verify)) return new Verify(algorithm, options);
  start(this, algorithm, options);
}

extendWritable(Verify, {
  verify(key, signature, encoding) {
    const scheme = readScheme(this[kState].algorithm, key, false);
    return signatures.verify(...scheme, takeData(this), toBytes(signature, 'signature', encoding));
  },
});

module.exports = {
  Sign,
  Verify,
  createSign: (algorithm, options) => new Sign(algorithm, options),
  createVerify: (algorithm, options) => new Verify(algorithm, options),
  sign,
  verify,
};
