// The members of a JSON Web Key that say what it may be used for.
const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { readAlgorithm, refuse } = require('internal/crypto/subtle-algorithms');

const ECDSA_NAMES = { 'P-256': 'ES256', 'P-384': 'ES384', 'P-521': 'ES512' };

/** Returns the `alg` that is exported with a key of this `algorithm`, if any is. */
function exportedAlg({ name, hash, length }) {
  const { keyType, jwkPrefix } = readAlgorithm(name);
  if (keyType === 'aes') return `A${length}${name.slice('AES-'.length)}`;
  if (jwkPrefix) return `${jwkPrefix}${hash.name.slice('SHA-'.length)}`.replace('OAEP-1', 'OAEP');
  return name.startsWith('Ed') ? name : undefined;
}

function fitsAlg(alg, algorithm) {
  if (algorithm.name === 'ECDSA') return alg === ECDSA_NAMES[algorithm.namedCurve];
  if (algorithm.name.startsWith('Ed') && alg === 'EdDSA') return true;
  // A key for agreeing may serve any of JOSE's algorithms.
  return alg === (exportedAlg(algorithm) ?? alg);
}

function checkOperations(listed, usages) {
  if (typeof listed !== 'object' || !listed?.[Symbol.iterator]) throw invalidArgType('key_ops', 'Array', listed);
  const operations = Array.from(listed, String);
  if (new Set(operations).size < operations.length) throw refuse('DataError', 'Duplicate key operation');
  if (!usages.every((usage) => operations.includes(usage))) {
    throw refuse('DataError', 'Key operations and usage mismatch');
  }
}

/** Refuses a JWK that forbids what is asked of it. */
function checkPermissions(jwk, algorithm, extractable, usages) {
  validateObject(jwk, 'keyData');
  const use = algorithm.usages.includes('sign') ? 'sig' : 'enc';
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== use) {
    throw refuse('DataError', 'Invalid JWK "use" Parameter');
  }
  if (jwk.key_ops !== undefined) checkOperations(jwk.key_ops, usages);
  if (jwk.ext !== undefined && !jwk.ext && extractable) {
    throw refuse('DataError', 'JWK "ext" Parameter and extractable mismatch');
  }
}

/** Refuses a JWK that is meant for another algorithm, or whose two halves are of different keys. */
function checkAgainstKey(jwk, key, algorithm) {
  if (jwk.alg !== undefined && !fitsAlg(jwk.alg, algorithm)) {
    throw refuse('DataError', 'JWK "alg" does not match the requested algorithm');
  }
  if (key.type !== 'private' || jwk.kty === 'RSA') return;
  const own = key.export({ format: 'jwk' });
  const toNumber = (text) => BigInt(`0x0${Buffer.from(text, 'base64url').toString('hex')}`);
  if (['x', 'y'].some((name) => name in own && toNumber(own[name]) !== toNumber(jwk[name]))) {
    throw refuse('DataError', 'Invalid keyData');
  }
}

module.exports = { checkAgainstKey, checkPermissions, exportedAlg };
