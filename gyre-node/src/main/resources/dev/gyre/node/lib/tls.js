const { lazyProperties } = require('internal/lazy');

const from = (file, name) => () => require(`internal/tls/${file}`)[name];

module.exports = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: 'DEFAULT',
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: 'TLSv1.2',
  DEFAULT_MAX_VERSION: 'TLSv1.3',
  connect: (...args) => require('internal/tls/connect').connect(...args),
  createServer: (options, listener) => new (require('internal/tls/server').Server)(options, listener),
};

lazyProperties(module.exports, {
  getCiphers: from('ciphers', 'getCiphers'),
  rootCertificates: () => Object.freeze(require('internal/tls/authorities').getCACertificates('bundled')),
  getCACertificates: from('authorities', 'getCACertificates'),
  setDefaultCACertificates: from('authorities', 'setDefaultCACertificates'),
  checkServerIdentity: from('identity', 'checkServerIdentity'),
  createSecureContext: from('context', 'createSecureContext'),
  SecureContext: from('context', 'SecureContext'),
  TLSSocket: from('socket', 'TLSSocket'),
  Server: from('server', 'Server'),
});
