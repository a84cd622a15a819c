// createSecureContext(): who we are, whom we trust, and which versions and ciphers we speak.
const tls = require('tls');
const { codedError, notSupported } = require('internal/errors');
const { validateString } = require('internal/validators');
const { defaultAuthorities, readCertificates } = require('internal/tls/authorities');

const contexts = binding('tls.Context');

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
const UNSUPPORTED_OPTIONS = ['crl', 'pskCallback', 'clientCertEngine', 'privateKeyEngine'];

const listOf = (value) => (value ? [value].flat() : []);

function versionIndex(version, which) {
  if (VERSIONS.includes(version)) return VERSIONS.indexOf(version);
  const message = `${JSON.stringify(version)} is not a valid ${which} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

function versionOfMethod(method) {
  const [matched, version] = /^(?:TLS|SSLv23|(TLSv1(?:_[12])?))(?:_client|_server)?_method$/.exec(method) ?? [];
  if (!matched) throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', `Unknown method: ${method}`);
  return version?.replace('_', '.');
}

function readVersions({ minVersion, maxVersion, secureProtocol, secureOptions }) {
  if (secureProtocol && (minVersion ?? maxVersion) != null) {
    const message = `TLS protocol version "${minVersion ?? maxVersion}" conflicts with secureProtocol "${secureProtocol}"`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const only = secureProtocol ? versionOfMethod(secureProtocol) : undefined;
  const lowest = versionIndex(only ?? minVersion ?? tls.DEFAULT_MIN_VERSION, 'minimum');
  const highest = versionIndex(only ?? maxVersion ?? tls.DEFAULT_MAX_VERSION, 'maximum');
  const { constants } = require('internal/crypto/constants');
  const isSwitchedOff = (version) => secureOptions & constants[`SSL_OP_NO_${version.replace('.', '_')}`];
  return VERSIONS.slice(lowest, highest + 1).filter((version) => !isSwitchedOff(version));
}

function readSuites({ ciphers }) {
  if (ciphers != null) validateString(ciphers, 'options.ciphers');
  const list = ciphers || tls.DEFAULT_CIPHERS;
  return list === 'DEFAULT' ? [] : require('internal/tls/ciphers').selectSuites(list);
}

function readChain(pem) {
  const chain = readCertificates(pem, 'options.cert');
  if (chain.length > 0) return chain;
  throw codedError(Error, 'ERR_OSSL_PEM_NO_START_LINE', 'The "options.cert" property holds no PEM certificate');
}

/** Returns the binding's identities, each a private key with its chain of certificates. */
function readIdentities({ key, cert, pfx, passphrase }) {
  if (passphrase != null) validateString(passphrase, 'options.passphrase');
  const chains = listOf(cert).map(readChain);
  const keys = listOf(key).map((entry) =>
    require('internal/crypto/key-import').toNativeKey(
      { key: entry?.pem ?? entry, passphrase: entry?.passphrase ?? passphrase },
      true,
    ),
  );
  const archives = listOf(pfx).map((entry) => {
    const bytes = require('internal/crypto/bytes').toBytes(entry.buf ?? entry, 'options.pfx', 'latin1');
    return contexts.readPfx(bytes, entry.passphrase ?? passphrase ?? '');
  });
  return [...(chains.length > 0 ? keys.map((native) => contexts.pairUp(native, chains)) : []), ...archives];
}

class SecureContext {
  constructor(options = {}) {
    for (const name of UNSUPPORTED_OPTIONS) {
      if (options[name]) throw notSupported(`The TLS option "${name}"`);
    }
    const settings = [readIdentities(options), readVersions(options), readSuites(options)];
    let authorities = options.ca
      ? listOf(options.ca).flatMap((pem) => readCertificates(pem, 'options.ca'))
      : defaultAuthorities();
    this.context = {
      native: contexts.create(authorities, ...settings),

      // Undocumented, but the usual way to trust one more authority.
      addCACert(pem) {
        authorities = [...(authorities ?? contexts.roots()), ...readCertificates(pem, 'cert')];
        this.native = contexts.create(authorities, ...settings);
      },
    };
  }
}

/** Returns the binding's handle for a SecureContext, or for its `context`. */
function nativeContext(given) {
  const native = (given?.context ?? given)?.native;
  if (native === undefined) throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
  return native;
}

module.exports = { SecureContext, createSecureContext: (options) => new SecureContext(options ?? {}), nativeContext };
