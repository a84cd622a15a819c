// Whom a context trusts when it is given no `ca`.
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateString } = require('internal/validators');

const contexts = binding('tls.Context');

const CERTIFICATE_BLOCK = /-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----([^-]*)-----END/g;

let replaced = null;
let extra = null;

/** Returns the binding's handles for the certificates in PEM text, which may hold other things too. */
function readCertificates(pem, name) {
  if (typeof pem !== 'string' && !ArrayBuffer.isView(pem)) {
    throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], pem);
  }
  const text = require('internal/crypto/bytes').toBytes(pem).toString('latin1');
  const { parse } = binding('crypto.Certificate');
  return [...text.matchAll(CERTIFICATE_BLOCK)].map(([, base64]) => parse(Buffer.from(base64, 'base64')));
}

function readExtra() {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return file ? readCertificates(require('fs').readFileSync(file)) : [];
  } catch (error) {
    process.emitWarning(`Ignoring extra certs from \`${file}\`, load failed: ${error.message}`);
    return [];
  }
}

/** Returns null while the JDK's own authorities are all there are. */
function defaultAuthorities() {
  extra ??= readExtra();
  return replaced ?? (extra.length > 0 ? [...contexts.roots(), ...extra] : null);
}

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  const { linkChain } = require('internal/crypto/certificate');
  const toPem = (natives) => natives.map((native) => `${linkChain([native])}`);
  if (type === 'default') return toPem(defaultAuthorities() ?? contexts.roots());
  if (type === 'bundled' || type === 'system') return toPem(contexts.roots());
  if (type === 'extra') return toPem((extra ??= readExtra()));
  throw invalidArgValue('type', type);
}

function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  replaced = certs.flatMap((pem, index) => readCertificates(pem, `certs[${index}]`));
}

module.exports = { defaultAuthorities, getCACertificates, readCertificates, setDefaultCACertificates };
