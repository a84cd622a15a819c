// The options of a context that limit what a handshake may agree on.
const tls = require('tls');
const { codedError, invalidArgValue } = require('internal/errors');
const { validateInt32, validateNumber, validateString } = require('internal/validators');
const { constants } = require('internal/crypto/constants');
const { pemBytes } = require('internal/tls/authorities');

const contexts = binding('tls.Context');

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
const SMALLEST_DH_BITS = 1024;
const AUTOMATIC_DH_BITS = 2048;
const USUAL_SESSION_SECONDS = 7200;

function versionIndex(version, which) {
  if (VERSIONS.includes(version)) return VERSIONS.indexOf(version);
  const message = `${JSON.stringify(version)} is not a valid ${which} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** Returns the lowest and highest version of a `secureProtocol`, where it has them. */
function rangeOfMethod(method) {
  const [, family] = /^(TLS|SSLv(?:2|3|23)|TLSv1(?:_[12])?)(?:_client|_server)?_method$/.exec(method) ?? [];
  if (family === undefined || family === 'SSLv2' || family === 'SSLv3') {
    const message = family ? `${family} methods disabled` : `Unknown method: ${method}`;
    throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
  }
  if (family === 'TLS') return [];
  return family === 'SSLv23' ? [undefined, 'TLSv1.2'] : Array(2).fill(family.replace('_', '.'));
}

function readVersions({ minVersion, maxVersion, secureProtocol, secureOptions }, usualMin, usualMax) {
  if (secureProtocol && (minVersion ?? maxVersion) != null) {
    const message = `TLS protocol version "${minVersion ?? maxVersion}" conflicts with secureProtocol "${secureProtocol}"`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const [min, max] = secureProtocol ? rangeOfMethod(secureProtocol) : [minVersion, maxVersion];
  const isSwitchedOff = (version) => secureOptions & constants[`SSL_OP_NO_${version.replace('.', '_')}`];
  return VERSIONS.slice(versionIndex(min ?? usualMin, 'minimum'), versionIndex(max ?? usualMax, 'maximum') + 1).filter(
    (version) => !isSwitchedOff(version),
  );
}

/** Returns the size of the smallest Diffie-Hellman group that a server may use, or 0 for none. */
function readDhBits({ dhparam }) {
  if (!dhparam) return 0;
  if (dhparam === 'auto') return AUTOMATIC_DH_BITS;
  const bits = contexts.readDhPrimeBits(pemBytes(dhparam, 'options.dhparam'));
  if (bits === 0 || bits >= SMALLEST_DH_BITS) return bits;
  throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `DH parameter is less than ${SMALLEST_DH_BITS} bits`);
}

/** Returns the binding's restrictions twice: with the defaults filled in, and as they were stated. */
function readRestrictions(options) {
  const { ciphers, ecdhCurve, sigalgs, secureOptions } = options;
  for (const [name, value] of Object.entries({ ciphers, ecdhCurve, sigalgs })) {
    if (value != null) validateString(value, `options.${name}`);
  }
  if (sigalgs === '') throw invalidArgValue('options.sigalgs', sigalgs);
  if (secureOptions) validateNumber(secureOptions, 'secureOptions');
  const dhBits = readDhBits(options);
  const create = (versions, list, curves) =>
    contexts.restrictions(versions, list || null, curves && curves !== 'auto' ? curves : null, sigalgs, dhBits);
  const versions = readVersions(options, tls.DEFAULT_MIN_VERSION, tls.DEFAULT_MAX_VERSION);
  return [
    create(versions, ciphers || tls.DEFAULT_CIPHERS || 'DEFAULT', ecdhCurve ?? tls.DEFAULT_ECDH_CURVE),
    create(readVersions(options, VERSIONS[0], VERSIONS.at(-1)), ciphers, ecdhCurve),
  ];
}

/** Returns what the options say about the course of a connection. */
function readConduct({ secureOptions, honorCipherOrder, sessionTimeout }) {
  if (sessionTimeout != null) validateInt32(sessionTimeout, 'options.sessionTimeout', 0);
  const has = (name) => (secureOptions & constants[`SSL_OP_${name}`]) !== 0;
  return {
    prefersOwnCiphers: Boolean(honorCipherOrder) || has('CIPHER_SERVER_PREFERENCE'),
    // The JDK cannot be told to resume a session in a first handshake only.
    refusesRenegotiation: has('NO_RENEGOTIATION') || has('NO_SESSION_RESUMPTION_ON_RENEGOTIATION'),
    sessionSeconds: has('NO_TICKET') ? 0 : sessionTimeout || USUAL_SESSION_SECONDS,
  };
}

module.exports = { readConduct, readRestrictions };
