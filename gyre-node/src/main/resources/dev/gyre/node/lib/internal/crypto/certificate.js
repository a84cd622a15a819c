// X509Certificate, and the plain object that getPeerCertificate() gives.
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateString } = require('internal/validators');
const { toData } = require('internal/crypto/bytes');
const { altNames, isSameAddress } = require('internal/crypto/host-names');

const certificates = binding('crypto.Certificate');

const nameChecks = () => require('internal/crypto/name-checks');
const keyObjects = () => require('internal/crypto/key-object');

/** As OpenSSL prints a time: "Jan  2 03:04:05 2030 GMT". */
function formatTime(milliseconds) {
  const [, day, month, year, time] = new Date(milliseconds).toUTCString().split(' ');
  return `${month} ${day.replace(/^0/, ' ')} ${time} ${year} GMT`;
}

function toLines(pairs) {
  const escape = (value) => value.replace(/[,+"\\<>;]/g, '\\$&').replace(/\n/g, '\\0A');
  return pairs.map(([name, value]) => `${name}=${escape(value)}`).join('\n') || undefined;
}

function group(pairs, alwaysArrays) {
  const result = { __proto__: null };
  for (const [name, value] of pairs) {
    result[name] = name in result || alwaysArrays ? [result[name] ?? [], value].flat() : value;
  }
  return result;
}

function toLegacyObject(facts) {
  const { pubkey, ...keyFacts } = facts.key;
  const legacy = {
    subject: group(facts.subject),
    issuer: group(facts.issuer),
    subjectaltname: facts.subjectAltName,
    ca: facts.ca,
    ...keyFacts,
    pubkey: pubkey && Buffer.from(pubkey),
    valid_from: formatTime(facts.validFrom),
    valid_to: formatTime(facts.validTo),
    fingerprint: facts.fingerprint,
    fingerprint256: facts.fingerprint256,
    fingerprint512: facts.fingerprint512,
    ext_key_usage: facts.keyUsage,
    serialNumber: facts.serialNumber,
    raw: Buffer.from(new Uint8Array(facts.raw)),
  };
  return Object.fromEntries(Object.entries(legacy).filter(([, value]) => value !== undefined));
}

class X509Certificate {
  #native;
  #facts;
  #issuerCertificate;

  constructor(buffer) {
    this.#native = certificates.parse(toData(buffer, 'utf8', 'buffer'));
    this.#facts = certificates.describe(this.#native);
  }

  static {
    const direct = [
      'subjectAltName',
      'ca',
      'keyUsage',
      'serialNumber',
      'fingerprint',
      'fingerprint256',
      'fingerprint512',
    ];
    const getters = {
      ...Object.fromEntries(direct.map((name) => [name, (facts) => facts[name]])),
      subject: (facts) => toLines(facts.subject),
      issuer: (facts) => toLines(facts.issuer),
      validFrom: (facts) => formatTime(facts.validFrom),
      validTo: (facts) => formatTime(facts.validTo),
      validFromDate: (facts) => new Date(facts.validFrom),
      validToDate: (facts) => new Date(facts.validTo),
      raw: (facts) => Buffer.from(new Uint8Array(facts.raw)),
    };
    for (const [name, read] of Object.entries(getters)) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get() {
          return read(this.#facts);
        },
      });
    }
    exports.linkChain = (natives) =>
      natives.reduceRight((issuer, native) => {
        const certificate = new X509Certificate(new Uint8Array(certificates.describe(native).raw));
        certificate.#issuerCertificate = issuer;
        return certificate;
      }, undefined);
  }

  get issuerCertificate() {
    return this.#issuerCertificate;
  }

  get publicKey() {
    return new (keyObjects().PublicKeyObject)(certificates.publicKey(this.#native));
  }

  checkHost(name, options) {
    const { readCheck, isForHost } = nameChecks();
    const rules = readCheck(name, 'name', options);
    return this.#names('DNS', 'CN', rules).find((pattern) => isForHost(pattern, name, rules));
  }

  checkEmail(email, options) {
    const { readCheck, isSameEmail } = nameChecks();
    const rules = readCheck(email, 'email', options);
    return this.#names('email', 'emailAddress', rules).some((listed) => isSameEmail(listed, email)) ? email : undefined;
  }

  #names(altKind, attribute, { subject }) {
    const listed = altNames(this.subjectAltName, altKind);
    const withSubject = subject === 'always' || (subject === 'default' && listed.length === 0);
    return withSubject ? listed.concat(group(this.#facts.subject, true)[attribute] ?? []) : listed;
  }

  checkIP(ip) {
    validateString(ip, 'ip');
    if (!require('internal/net/ip').isIP(ip)) throw invalidArgValue('ip', ip);
    return altNames(this.subjectAltName, 'IP Address').some((listed) => isSameAddress(listed, ip)) ? ip : undefined;
  }

  checkIssued(other) {
    if (!(other instanceof X509Certificate)) throw invalidArgType('otherCert', 'X509Certificate', other);
    return certificates.namesIssuer(this.#native, other.#native);
  }

  checkPrivateKey(key) {
    return certificates.matches(this.#native, nativeKey(key, 'private'));
  }

  verify(key) {
    return certificates.isSignedBy(this.#native, nativeKey(key, 'public'));
  }

  toLegacyObject() {
    return toLegacyObject(this.#facts);
  }

  toString() {
    return `-----BEGIN CERTIFICATE-----\n${this.raw.toString('base64').replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }
}

function nativeKey(key, type) {
  const { KeyObject, kMaterial } = keyObjects();
  if (!(key instanceof KeyObject)) throw invalidArgType('pkey', 'KeyObject', key);
  if (key.type !== type) throw invalidArgValue('pkey', key);
  return key[kMaterial];
}

exports.X509Certificate = X509Certificate;
exports.describeCertificate = (native) => toLegacyObject(certificates.describe(native));
