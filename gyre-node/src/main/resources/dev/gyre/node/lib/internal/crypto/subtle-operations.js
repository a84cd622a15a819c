// What SubtleCrypto does with a key's slots, by way of node:crypto. Results are Buffers or booleans.
const { Buffer } = require('buffer');
const crypto = require('crypto');
const { slotsOf } = require('internal/crypto/crypto-key');
const { kKeyObject } = require('internal/crypto/key-object');
const { readBytes, readHash, readUnsigned, refuse, required } = require('internal/crypto/subtle-algorithms');

const KEY_WRAP_IV = 'a6a6a6a6a6a6a6a6';
const GCM_TAG_BITS = [32, 64, 96, 104, 112, 120, 128];
const SHORTEST_GCM_IV_BYTES = 12;

const bytesOf = (parameters, member) => readBytes(required(parameters, member), member);

function onPool(start, ...args) {
  return new Promise((resolve, reject) => {
    start(...args, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

const digest = (hash, data) => onPool(binding('crypto.Digest').digestLater, hash, data);

const run = (cipher, input) => Buffer.concat([cipher.update(input), cipher.final()]);

/** Only the last `length` bits of the counter count, so a second run begins where they wrap to zero. */
function aesCtr(parameters, key, data) {
  const counter = bytesOf(parameters, 'counter');
  const bits = BigInt(readUnsigned(parameters, 'length', { most: 255 }));
  if (bits < 1n || bits > 128n) throw refuse('OperationError', 'AES-CTR algorithm.length must be between 1 and 128');
  if (data.length > 16n << bits) throw refuse('OperationError', 'The AES-CTR counter would repeat');
  const start = BigInt(`0x0${counter.toString('hex')}`);
  const fixedPart = (start >> bits) << bits;
  const wrapsAt = Number(((1n << bits) - (start - fixedPart)) * 16n);
  const from = (block, input) => run(crypto.createCipheriv(`aes-${key.algorithm.length}-ctr`, key, block), input);
  if (data.length <= wrapsAt) return from(counter, data);
  const wrapped = Buffer.from(fixedPart.toString(16).padStart(32, '0'), 'hex');
  return Buffer.concat([from(counter, data.subarray(0, wrapsAt)), from(wrapped, data.subarray(wrapsAt))]);
}

function aes(encrypts, { name, parameters }, key, data) {
  const create = encrypts ? crypto.createCipheriv : crypto.createDecipheriv;
  const bits = key.algorithm.length;
  if (name === 'AES-KW') return run(create(`aes${bits}-wrap`, key, Buffer.from(KEY_WRAP_IV, 'hex')), data);
  if (name === 'AES-CTR') return aesCtr(parameters, key, data);
  if (name === 'AES-CBC') return run(create(`aes-${bits}-cbc`, key, bytesOf(parameters, 'iv')), data);

  const tagBits = readUnsigned(parameters, 'tagLength', { most: 255, usual: 128 });
  if (!GCM_TAG_BITS.includes(tagBits)) throw refuse('OperationError', `${tagBits} is not a valid AES-GCM tag length`);
  const iv = bytesOf(parameters, 'iv');
  if (iv.length < SHORTEST_GCM_IV_BYTES) {
    throw refuse('OperationError', `algorithm.iv must contain at least ${SHORTEST_GCM_IV_BYTES} bytes`);
  }
  const authTagLength = tagBits / 8;
  const cipher = create(`aes-${bits}-gcm`, key, iv, { authTagLength });
  if (parameters.additionalData !== undefined) cipher.setAAD(bytesOf(parameters, 'additionalData'));
  if (encrypts) return Buffer.concat([run(cipher, data), cipher.getAuthTag()]);
  return run(cipher.setAuthTag(data.subarray(-authTagLength)), data.subarray(0, -authTagLength));
}

function cipher(encrypts, algorithm, key, data) {
  if (algorithm.keyType === 'aes') return aes(encrypts, algorithm, key, data);
  const { parameters } = algorithm;
  const oaepLabel = parameters.label === undefined ? undefined : bytesOf(parameters, 'label');
  const operation = encrypts ? crypto.publicEncrypt : crypto.privateDecrypt;
  return operation({ key, oaepHash: key.algorithm.hash.name, oaepLabel }, data);
}

/** Returns the digest and the key options for crypto.sign() and crypto.verify(). */
function schemeOf({ name, parameters }, key) {
  if (name === 'ECDSA') return [readHash(required(parameters, 'hash')), { key, dsaEncoding: 'ieee-p1363' }];
  if (name === 'Ed448' && parameters.context !== undefined)
    return [null, { key, context: bytesOf(parameters, 'context') }];
  if (name !== 'RSA-PSS') return [key.algorithm.hash?.name, key];
  const padding = crypto.constants.RSA_PKCS1_PSS_PADDING;
  return [key.algorithm.hash.name, { key, padding, saltLength: readUnsigned(parameters, 'saltLength') }];
}

const hmac = (key, data) => crypto.createHmac(key.algorithm.hash.name, key).update(data).digest();

function sign(algorithm, key, data) {
  if (algorithm.name === 'HMAC') return hmac(key, data);
  const [hash, options] = schemeOf(algorithm, key);
  return onPool(crypto.sign, hash, data, options);
}

function verify(algorithm, key, signature, data) {
  if (algorithm.name === 'HMAC') return binding('crypto.Digest').isEqual(hmac(key, data), signature);
  const [hash, options] = schemeOf(algorithm, key);
  return onPool(crypto.verify, hash, data, options, signature);
}

async function agree({ name, parameters }, key, bits) {
  const theirs = slotsOf(required(parameters, 'public'), 'algorithm.public');
  if (theirs.type !== 'public' || theirs.algorithm.name !== name) {
    throw refuse('InvalidAccessError', `algorithm.public must be a public ${name} key`);
  }
  if (theirs.algorithm.namedCurve !== key.algorithm.namedCurve)
    throw refuse('InvalidAccessError', 'Named curve mismatch');
  const secret = await onPool(crypto.diffieHellman, { privateKey: key[kKeyObject], publicKey: theirs[kKeyObject] });
  if (bits === null) return secret;
  if (bits > secret.length * 8) throw refuse('OperationError', 'derived bit length is too small');
  const prefix = secret.subarray(0, Math.ceil(bits / 8));
  if (bits % 8 !== 0) prefix[prefix.length - 1] &= 0xff00 >> (bits % 8);
  return prefix;
}

function deriveBits(algorithm, key, bits) {
  if (algorithm.keyType !== 'material') return agree(algorithm, key, bits);
  if (bits === null || bits % 8 !== 0) throw refuse('OperationError', 'length must be a multiple of 8');
  const { name, parameters } = algorithm;
  const hash = readHash(required(parameters, 'hash'));
  const salt = bytesOf(parameters, 'salt');
  if (bits === 0) return Buffer.alloc(0);
  const secret = key[kKeyObject].export();
  return name === 'HKDF'
    ? onPool(crypto.hkdf, hash, secret, salt, bytesOf(parameters, 'info'), bits / 8)
    : onPool(crypto.pbkdf2, secret, salt, readUnsigned(parameters, 'iterations'), bits / 8, hash);
}

module.exports = { cipher, deriveBits, digest, sign, verify };
