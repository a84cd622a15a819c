// createSecureContext(): who we are, whom we trust, and what we may agree on.
const { codedError, notSupported } = require('internal/errors');
const { validateString } = require('internal/validators');
const { untimedAtFirst } = require('internal/first-call');
const { defaultAuthorities, defaultCertificates, pemBytes, readCertificates } = require('internal/tls/authorities');
const { readConduct, readRestrictions } = require('internal/tls/restrictions');

const contexts = binding('tls.Context');

const UNSUPPORTED_OPTIONS = ['pskCallback', 'clientCertEngine', 'privateKeyEngine', 'privateKeyIdentifier'];

const listOf = (value) => (value ? [value].flat() : []);

function readChain(pem) {
  const chain = readCertificates(pem, 'options.cert');
  if (chain.length > 0) return chain;
  throw codedError(Error, 'ERR_OSSL_PEM_NO_START_LINE', 'The "options.cert" property holds no PEM certificate');
}

/** Returns the binding's identities, each a private key with its chain of certificates. */
function readIdentities({ key, cert, passphrase }) {
  const chains = listOf(cert).map(readChain);
  const keys = listOf(key).map((entry) =>
    require('internal/crypto/key-import').toNativeKey(
      { key: entry?.pem ?? entry, passphrase: entry?.passphrase ?? passphrase },
      true,
    ),
  );
  return chains.length > 0 ? keys.map((native) => contexts.pairUp(native, chains)) : [];
}

/** Returns an identity and a list of authorities for each archive. */
function readArchives({ pfx, passphrase }) {
  return listOf(pfx).map((entry) => {
    const bytes = require('internal/crypto/bytes').toBytes(entry.buf ?? entry, 'options.pfx', 'latin1');
    return contexts.readPfx(bytes, entry.passphrase ?? passphrase ?? '');
  });
}

const readRevocationLists = (pem) => contexts.readRevocationLists(pemBytes(pem, 'options.crl'));

/** What `secureContext.context` is. Its methods are undocumented, but packages call them. */
class Context {
  /** The binding's handle. */
  native;
  conduct;
  #identities;
  #restrictions;
  #chosen;
  #added;
  #revocationLists;
  #allowsPartialChain;

  constructor(options) {
    if (options.passphrase != null) validateString(options.passphrase, 'options.passphrase');
    const archives = readArchives(options);
    this.#identities = [...readIdentities(options), ...archives.map(([identity]) => identity)];
    this.#restrictions = readRestrictions(options);
    this.conduct = readConduct(options);
    this.#chosen = options.ca ? listOf(options.ca).flatMap((pem) => readCertificates(pem, 'options.ca')) : null;
    this.#added = archives.flatMap(([, authorities]) => authorities);
    this.#revocationLists = listOf(options.crl).flatMap(readRevocationLists);
    this.#allowsPartialChain = options.allowPartialTrustChain;
    this.#build();
  }

  #build() {
    const isChosen = this.#chosen !== null;
    const authorities =
      isChosen || this.#added.length > 0
        ? contexts.authorities([...(this.#chosen ?? defaultCertificates()), ...this.#added])
        : defaultAuthorities();
    const trust = contexts.trust(authorities, isChosen, this.#allowsPartialChain, this.#revocationLists);
    this.native = contexts.create(this.#identities, trust, ...this.#restrictions);
  }

  addCACert(pem) {
    this.#added.push(...readCertificates(pem, 'cert'));
    this.#build();
  }

  addCRL(pem) {
    this.#revocationLists.push(...readRevocationLists(pem));
    this.#build();
  }
}

class SecureContext {
  constructor(options = {}) {
    for (const name of UNSUPPORTED_OPTIONS) {
      if (options[name]) throw notSupported(`The TLS option "${name}"`);
    }
    this.context = new Context(options);
  }
}

/** Takes a SecureContext, or its `context`. */
function contextOf(given) {
  const context = given?.context ?? given;
  if (context instanceof Context) return context;
  throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
}

const newContext = untimedAtFirst((options) => new SecureContext(options));

module.exports = { SecureContext, contextOf, createSecureContext: (options) => newContext(options ?? {}) };
