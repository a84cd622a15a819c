// tls.Server.
const EventEmitter = require('events');
const { codedError, invalidArgType, notSupported } = require('internal/errors');
const { validateFunction, validateNumber } = require('internal/validators');
const { matchesHost } = require('internal/crypto/host-names');
const { Server: NetServer } = require('internal/net/server');
const { SecureContext, createSecureContext } = require('internal/tls/context');
const { kHandshake } = require('internal/tls/handshake');
const { TLSSocket } = require('internal/tls/socket');

const USUAL_HANDSHAKE_TIMEOUT_MS = 120_000;

const kSettings = Symbol('kSettings');

function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const { SNICallback, ALPNCallback, ALPNProtocols } = options;
  const handshakeTimeout = options.handshakeTimeout || USUAL_HANDSHAKE_TIMEOUT_MS;
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  if (SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (ALPNCallback && ALPNProtocols) {
    const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
  }
  this[kSettings] = { SNICallback, handshakeTimeout, namedContexts: [] };
  this.requestCert = options.requestCert === true;
  this.rejectUnauthorized = options.rejectUnauthorized !== false;
  this.ALPNProtocols = ALPNProtocols;
  this.ALPNCallback = ALPNCallback;
  this.setSecureContext(options);
  NetServer.call(this, options, beginHandshake);
  if (listener) this.on('secureConnection', listener);
}
Object.setPrototypeOf(Server.prototype, NetServer.prototype);
Object.setPrototypeOf(Server, NetServer);

function contextChooser({ SNICallback, namedContexts }) {
  if (SNICallback || namedContexts.length === 0) return SNICallback;
  return (name, callback) =>
    callback(null, namedContexts.findLast(({ pattern }) => pattern === '*' || matchesHost(pattern, name))?.context);
}

function beginHandshake(plain) {
  const settings = this[kSettings];
  const socket = new TLSSocket(plain, {
    isServer: true,
    secureContext: this._sharedCreds,
    requestCert: this.requestCert,
    rejectUnauthorized: this.rejectUnauthorized,
    ALPNProtocols: this.ALPNProtocols,
    ALPNCallback: this.ALPNCallback,
    SNICallback: contextChooser(settings),
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });
  socket.server = this;

  // Until the handshake is over nobody else knows the socket, so its failures are the server's to tell.
  let reported = false;
  const report = (error) => {
    if (!reported) this.emit('tlsClientError', error, socket);
    reported = true;
  };
  const listeners = {
    error: report,
    end: () => socket.destroy(),
    close: () => report(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' })),
    timeout: () => socket.destroy(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout')),
  };
  for (const [event, listener] of Object.entries(listeners)) socket.on(event, listener);
  socket.setTimeout(Math.max(settings.handshakeTimeout, 0));
  socket[kHandshake].judge = () => {
    if (!admits(socket)) return socket.destroy();
    if (!socket.secureConnecting) return;
    for (const [event, listener] of Object.entries(listeners)) socket.off(event, listener);
    socket.setTimeout(0);
    socket.secureConnecting = false;
    this.emit('secureConnection', socket);
  };
}

function admits(socket) {
  const { requestCert, rejectUnauthorized } = socket._tlsOptions;
  // A renegotiation that asks for no certificate also ends the old identity.
  socket.authorized = false;
  if (!requestCert) return true;
  const error = socket.ssl.verifyError();
  socket.authorized = !error;
  socket.authorizationError = error?.code ?? null;
  return !error || !rejectUnauthorized;
}

Object.assign(Server.prototype, {
  setSecureContext(options) {
    this._sharedCreds = createSecureContext({ ...options, honorCipherOrder: options.honorCipherOrder ?? true });
  },

  addContext(pattern, context) {
    if (!pattern) {
      throw codedError(
        Error,
        'ERR_TLS_REQUIRED_SERVER_NAME',
        '"servername" is required parameter for Server.addContext',
      );
    }
    const secureContext = context instanceof SecureContext ? context : createSecureContext(context);
    this[kSettings].namedContexts.push({ pattern, context: secureContext });
  },

  getTicketKeys() {
    throw notSupported('Server.getTicketKeys()');
  },

  setTicketKeys() {
    throw notSupported('Server.setTicketKeys()');
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
});

module.exports = { Server };
