// Starts a socket's session, and hears from its handle how each handshake goes.
const { Buffer } = require('buffer');
const tls = require('tls');
const { codedError, notSupported } = require('internal/errors');
const { contextOf, createSecureContext } = require('internal/tls/context');

const sessions = binding('tls.Session');

/** Where the default security level already draws the line. */
const USUAL_DH_BITS = 2048;

/** Takes an array of names, or the wire format in which each follows its length. */
function readProtocols(given) {
  if (!ArrayBuffer.isView(given)) return [...(given ?? [])].map(String);
  const wire = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  const names = [];
  for (let at = 0; at < wire.length; at += 1 + wire[at]) names.push(wire.toString('latin1', at + 1, at + 1 + wire[at]));
  return names;
}

class Handshake {
  /** Decides whether the peer is accepted, after every handshake. It destroys the socket if not. */
  judge = () => this.#judgeChain();
  refusesRenegotiation;
  #socket;
  #options;
  #context;
  #choosingContext = false;
  #isTls13 = false;
  #renegotiations = { since: -Infinity, count: 0 };

  constructor(socket, options) {
    if (options.pskCallback) throw notSupported('The TLS option "pskCallback"');
    this.#socket = socket;
    this.#options = options;
    this.#context = contextOf(options.secureContext ?? options.credentials ?? createSecureContext(options));
    this.refusesRenegotiation = this.#context.conduct.refusesRenegotiation;
  }

  /** `named` is what a server's SNICallback chose. */
  start(named) {
    const handle = this.#socket._handle;
    if (handle?.session !== null) return;
    let session;
    try {
      session = this.#options.isServer ? this.#accept(named && contextOf(named)) : this.#connect();
    } catch (error) {
      return this.failed(error);
    }
    handle.start(session);
  }

  #connect() {
    const { servername, ALPNProtocols, minDHSize = 0, session } = this.#options;
    return sessions.connect(
      this.#context.native,
      readProtocols(ALPNProtocols),
      servername || undefined,
      Math.min(Math.ceil(minDHSize), 2 ** 30),
      session ? Buffer.from(session).toString('latin1') : undefined,
    );
  }

  #accept(named) {
    const socket = this.#socket;
    const { ALPNProtocols, ALPNCallback, requestCert, rejectUnauthorized } = this.#options;
    const { prefersOwnCiphers, sessionSeconds } = this.#context.conduct;
    this.refusesRenegotiation ||= named?.conduct.refusesRenegotiation;
    this.chooseProtocol = ALPNCallback
      ? (protocols) => ALPNCallback.call(socket, { servername: socket.servername, protocols })
      : undefined;
    return sessions.accept(
      this.#context.native,
      named?.native,
      readProtocols(ALPNProtocols),
      requestCert,
      rejectUnauthorized,
      ALPNCallback,
      prefersOwnCiphers,
      Math.min(sessionSeconds, named?.conduct.sessionSeconds ?? Infinity),
    );
  }

  gotEarlyBytes(bytes) {
    const { isServer, SNICallback } = this.#options;
    if (!isServer || this.#choosingContext) return;
    const name = sessions.requestedName(bytes);
    if (name === undefined) return;
    this.#choosingContext = true;
    this.#socket.servername = name || false;
    if (!name || !SNICallback) return this.start();
    SNICallback.call(this.#socket, name, (error, context) =>
      error ? this.failed(error) : this.start(context || undefined),
    );
  }

  /** Hears of each finished handshake and, in TLS 1.3, of the tickets that follow the only one. */
  completed() {
    if (!this.#isTls13) this.#secure();
    else if (!this.#options.isServer) this.#offerSession();
  }

  #secure() {
    const socket = this.#socket;
    const { isServer, servername, requestOCSP } = this.#options;
    const { session } = socket._handle;
    const { protocol, version } = sessions.describe(session);
    this.#isTls13 = version === 'TLSv1.3';
    if (!isServer) socket.servername = servername || false;
    socket.alpnProtocol = protocol || false;
    socket._secureEstablished = true;
    if (!isServer && requestOCSP) {
      const response = sessions.stapledResponse(session);
      socket.emit('OCSPResponse', response ? Buffer.from(response) : null);
    }
    if (!socket.destroyed) socket.emit('secure');
    if (!isServer && !this.#isTls13) this.#offerSession();
  }

  // For a socket made by hand, whose maker otherwise does the judging.
  #judgeChain() {
    const { isServer, requestCert, rejectUnauthorized } = this.#options;
    const error = rejectUnauthorized && (requestCert || !isServer) ? this.#socket.ssl.verifyError() : null;
    if (error) this.failed(error);
  }

  #offerSession() {
    const socket = this.#socket;
    if (!socket.destroyed && socket.listenerCount('session') > 0) socket.emit('session', socket.getSession());
  }

  /** The peer has begun another handshake. */
  renegotiating() {
    if (this.refusesRenegotiation) {
      const message = 'TLS session renegotiation disabled for this socket';
      return this.failed(codedError(Error, 'ERR_TLS_RENEGOTIATION_DISABLED', message));
    }
    if (!this.#options.isServer) return;
    const now = process.uptime();
    if (now - this.#renegotiations.since >= tls.CLIENT_RENEG_WINDOW) this.#renegotiations = { since: now, count: 0 };
    if (++this.#renegotiations.count > tls.CLIENT_RENEG_LIMIT) {
      this.failed(codedError(Error, 'ERR_TLS_SESSION_ATTACK', 'TLS session renegotiation attack detected'));
    }
  }

  failed(error) {
    const { minDHSize } = this.#options;
    const isBelowOwnLimit = error.code === 'ERR_SSL_DH_KEY_TOO_SMALL' && minDHSize >= USUAL_DH_BITS;
    this.#socket.destroy(
      isBelowOwnLimit
        ? codedError(Error, 'ERR_TLS_DH_PARAM_SIZE', `DH parameter size is less than ${minDHSize}`)
        : error,
    );
  }
}

module.exports = { Handshake, kHandshake: Symbol('kHandshake') };
