const { lazyProperties } = require('internal/lazy');
const flags = require('internal/tls/flags');

// Selects and ranks the suites that Gyre has as Node's default list does.
const USUAL_CIPHERS = [
  'TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256',
  'ECDHE+aRSA+AES128+AESGCM:ECDHE+AES128+AESGCM:ECDHE+aRSA+AESGCM:ECDHE+AESGCM:DHE+aRSA+AES128+AESGCM',
  'ECDHE+aRSA+SHA256:DHE+aRSA+AES128+SHA256:ECDHE+aRSA+SHA384:DHE+aRSA+SHA256:HIGH',
].join(':');

const from = (file, name) => () => require(`internal/tls/${file}`)[name];

module.exports = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: flags.ciphers ?? USUAL_CIPHERS,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: flags.minVersion ?? 'TLSv1.2',
  DEFAULT_MAX_VERSION: flags.maxVersion ?? 'TLSv1.3',
  connect: (...args) => require('internal/tls/connect').connect(...args),
  getCiphers: () =>
    binding('tls.Context')
      .cipherNames()
      .map((name) => name.toLowerCase())
      .sort(),
  createServer: (options, listener) => new (require('internal/tls/server').Server)(options, listener),
};

lazyProperties(module.exports, {
  rootCertificates: () => Object.freeze(require('internal/tls/authorities').getCACertificates('bundled')),
  getCACertificates: from('authorities', 'getCACertificates'),
  setDefaultCACertificates: from('authorities', 'setDefaultCACertificates'),
  checkServerIdentity: from('identity', 'checkServerIdentity'),
  createSecureContext: from('context', 'createSecureContext'),
  SecureContext: from('context', 'SecureContext'),
  TLSSocket: from('socket', 'TLSSocket'),
  Server: from('server', 'Server'),
});
