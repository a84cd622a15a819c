// tls.TLSSocket. Whether to accept the peer is decided by connect.js and server.js.
const { Buffer } = require('buffer');
const { codedError, invalidArgType, notSupported } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validators');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { TlsHandle } = require('internal/tls/handle');
const { Handshake, kHandshake } = require('internal/tls/handshake');

const sessions = binding('tls.Session');

function transportFor(stream) {
  if (stream == null) return new StreamHandle();
  if (typeof stream.on !== 'function' || typeof stream.write !== 'function')
    throw invalidArgType('socket', 'Duplex', stream);
  const { DuplexTransport, SocketTransport } = require('internal/tls/transports');
  return stream instanceof Socket ? new SocketTransport(stream) : new DuplexTransport(stream);
}

function follow(socket, stream, transport) {
  const open = () => {
    if (socket.destroyed || stream.destroyed) return;
    transport.open();
    socket._handle?.readStart();
  };
  stream.on('error', (error) => socket.destroy(error)).on('close', () => socket.destroy());
  if (stream.destroyed) process.nextTick(() => socket.destroy());
  socket.connecting = stream instanceof Socket && stream.pending;
  // Bytes may be waiting, and what they cause must not be emitted before anyone can listen.
  if (!socket.connecting) return process.nextTick(open);
  stream.once('connect', () => {
    socket.connecting = false;
    open();
    socket.emit('connect');
  });
}

function TLSSocket(stream, given) {
  if (!(this instanceof TLSSocket)) return new TLSSocket(stream, given);
  const options = { ...given };
  const transport = transportFor(stream);
  this._tlsOptions = options;
  this._secureEstablished = false;
  this.secureConnecting = true;
  this.servername = null;
  this.alpnProtocol = null;
  this.authorized = false;
  this.authorizationError = null;
  this.encrypted = true;
  this[kHandshake] = new Handshake(this, options);
  this.ssl = new TlsHandle(transport, this[kHandshake]);
  // Node's name for the stream underneath. Packages that `got` loads look at it.
  this.ssl._parentWrap = stream ?? null;

  Socket.call(this, {
    handle: this.ssl,
    manualStart: true,
    allowHalfOpen: stream ? stream.allowHalfOpen : options.allowHalfOpen,
    pauseOnCreate: options.pauseOnConnect,
    highWaterMark: options.highWaterMark,
    onread: stream ? undefined : options.onread,
    signal: options.signal,
    blockList: options.blockList,
  });
  this.on('secure', () => this[kHandshake].judge());
  if (stream instanceof Socket) {
    this._parent = stream;
    this._host = stream._host;
    this.server = stream.server;
  }
  if (stream) follow(this, stream, transport);
  if (!options.pauseOnConnect) this.read(0);
}
Object.setPrototypeOf(TLSSocket.prototype, Socket.prototype);
Object.setPrototypeOf(TLSSocket, Socket);

/** Returns what the binding says of the session, or null unless the socket is secure and open. */
const factsOf = (socket) => (socket._handle?.established ? sessions.describe(socket._handle.session) : null);

const certificates = () => require('internal/crypto/certificate');

function describeChain(chain, detailed) {
  const links = chain.slice(0, detailed ? undefined : 1).map(certificates().describeCertificate);
  if (!detailed) return links[0] ?? {};
  links.forEach((link, index) => {
    const isRoot = JSON.stringify(link.subject) === JSON.stringify(link.issuer);
    if (isRoot || index + 1 < links.length) link.issuerCertificate = links[index + 1] ?? link;
  });
  return links[0] ?? {};
}

// A client that was made by hand starts its handshake with its first write.
function startingHandshake(method) {
  return function (...args) {
    if (!this._secureEstablished && !this._tlsOptions.isServer) this._start();
    return method.apply(this, args);
  };
}

Object.assign(TLSSocket.prototype, {
  _write: startingHandshake(Socket.prototype._write),
  _writev: startingHandshake(Socket.prototype._writev),
  _final: startingHandshake(Socket.prototype._final),

  /** Begins a client's handshake. Node's name, which packages call. */
  _start() {
    if (this.connecting) this.once('connect', this._start);
    else process.nextTick(() => this[kHandshake].start());
  },

  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer) {
      throw codedError(Error, 'ERR_TLS_SNI_FROM_SERVER', 'Cannot issue SNI from a TLS server-side socket');
    }
    this._tlsOptions.servername = name;
  },

  getPeerCertificate(detailed) {
    return this._handle && describeChain(sessions.peerChain(this._handle.session), detailed);
  },

  getCertificate() {
    return this._handle && describeChain(factsOf(this)?.localChain ?? [], false);
  },

  getPeerX509Certificate() {
    return certificates().linkChain(sessions.peerChain(this._handle?.session));
  },

  getX509Certificate() {
    return certificates().linkChain(factsOf(this)?.localChain ?? []);
  },

  getProtocol() {
    return factsOf(this)?.version ?? null;
  },

  getCipher() {
    const facts = factsOf(this);
    if (facts === null) return null;
    return { name: facts.cipher, standardName: facts.suite, version: facts.version };
  },

  /** Only names the session, which stays in this thread's memory. */
  getSession() {
    if (this._tlsOptions.isServer || !this._handle?.established) return undefined;
    return Buffer.from(sessions.keep(this._handle.session), 'latin1');
  },

  setSession(session) {
    this._tlsOptions.session = session;
  },

  getTLSTicket: () => undefined,

  isSessionReused() {
    return this._handle && (factsOf(this)?.resumed ?? false);
  },

  disableRenegotiation() {
    this[kHandshake].refusesRenegotiation = true;
  },

  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    const settings = this._tlsOptions;
    for (const name of ['requestCert', 'rejectUnauthorized']) {
      if (options[name] !== undefined) settings[name] = Boolean(options[name]);
    }
    try {
      if (!this._secureEstablished) throw codedError(Error, 'ERR_TLS_INVALID_STATE', 'TLS is not yet established');
      this._handle.renegotiate(settings.requestCert, settings.rejectUnauthorized);
    } catch (error) {
      if (callback) process.nextTick(callback, error);
      return false;
    }
    if (callback) this.once('secure', () => callback(null));
    return true;
  },
});

for (const name of [
  'exportKeyingMaterial',
  'getFinished',
  'getPeerFinished',
  'getEphemeralKeyInfo',
  'getSharedSigalgs',
  'setKeyCert',
  'setMaxSendFragment',
  'enableTrace',
]) {
  TLSSocket.prototype[name] = () => {
    throw notSupported(`TLSSocket.${name}()`);
  };
}

module.exports = { TLSSocket };
