const { lazyProperties } = require('internal/lazy');
const { unsupported } = require('internal/unsupported');

module.exports = {
  ...unsupported(
    'http2',
    'Http2ServerRequest Http2ServerResponse connect createSecureServer createServer getDefaultSettings ' +
      'getPackedSettings getUnpackedSettings performServerHandshake',
  ),
  sensitiveHeaders: Symbol('sensitiveHeaders'),
};
lazyProperties(module.exports, { constants: () => require('internal/http2-constants') });
