// Whom a context trusts when it is given no `ca`.
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateString } = require('internal/validators');
const flags = require('internal/tls/flags');

const contexts = binding('tls.Context');
const stores = binding('tls.Defaults');

let replaced = null;
let extra = null;
let usual = null;

function pemBytes(pem, name) {
  if (typeof pem !== 'string' && !ArrayBuffer.isView(pem)) {
    throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], pem);
  }
  return require('internal/crypto/bytes').toBytes(pem);
}

/** Returns the binding's handles for the certificates in PEM text. */
const readCertificates = (pem, name) => contexts.readCertificates(pemBytes(pem, name));

function extraCertificates() {
  try {
    extra ??= stores.extraCertificates();
  } catch (error) {
    extra = [];
    process.emitWarning(`Ignoring extra certs from \`${flags.extraFile}\`, load failed: ${error.message}`);
  }
  return extra;
}

function defaultCertificates() {
  if (replaced !== null) return replaced;
  if (flags.usesOpenSslStore) return [...stores.systemCertificates(true), ...extraCertificates()];
  const system = flags.addsSystemStore ? stores.systemCertificates(false) : [];
  return [...stores.bundledCertificates(), ...system, ...extraCertificates()];
}

/** Returns the binding's handle for the default certificates, or null while they are just the JDK's. */
function defaultAuthorities() {
  if (replaced === null && !flags.usesOpenSslStore && !flags.addsSystemStore && !flags.extraFile) return null;
  return (usual ??= contexts.authorities(defaultCertificates()));
}

const STORES = {
  __proto__: null,
  default: defaultCertificates,
  bundled: () => stores.bundledCertificates(),
  system: () => stores.systemCertificates(false),
  extra: extraCertificates,
};

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!(type in STORES)) throw invalidArgValue('type', type);
  const { linkChain } = require('internal/crypto/certificate');
  return STORES[type]().map((native) => `${linkChain([native])}`);
}

function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const found = certs.flatMap((pem, index) => readCertificates(pem, `certs[${index}]`));
  if (found.length === 0 && certs.length > 0) {
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'The array holds no PEM certificate');
  }
  replaced = found;
  usual = null;
}

module.exports = {
  defaultAuthorities,
  defaultCertificates,
  getCACertificates,
  pemBytes,
  readCertificates,
  setDefaultCACertificates,
};
