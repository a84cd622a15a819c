// tls.TLSSocket. Whether to accept the peer is decided by connect.js and server.js, on 'secure'.
const { Buffer } = require('buffer');
const { codedError, invalidArgType, notSupported } = require('internal/errors');
const { validateString } = require('internal/validators');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { createSecureContext, nativeContext } = require('internal/tls/context');
const { TlsHandle } = require('internal/tls/handle');

const sessions = binding('tls.Session');

const kHandshake = Symbol('kHandshake');

/** Takes an array of names, or the wire format in which each follows its length. */
function readProtocols(given) {
  if (!ArrayBuffer.isView(given)) return [...(given ?? [])].map(String);
  const wire = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  const names = [];
  for (let at = 0; at < wire.length; at += 1 + wire[at]) names.push(wire.toString('latin1', at + 1, at + 1 + wire[at]));
  return names;
}

/** Starts a socket's session, and hears from its handle how the handshake goes. */
class Handshake {
  #socket;
  #options;
  #context;
  #choosingContext = false;

  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
    this.#context = nativeContext(options.secureContext ?? options.credentials ?? createSecureContext(options));
  }

  start(context = this.#context) {
    const handle = this.#socket._handle;
    if (handle?.session !== null) return;
    const { isServer, servername, ALPNProtocols, ALPNCallback, requestCert, rejectUnauthorized } = this.#options;
    const protocols = readProtocols(ALPNProtocols);
    const choose =
      ALPNCallback && ((name, offered) => ALPNCallback.call(this.#socket, { servername: name, protocols: offered }));
    let session;
    try {
      session = isServer
        ? sessions.accept(context, protocols, requestCert, rejectUnauthorized, choose)
        : sessions.connect(context, protocols, servername || undefined);
    } catch (error) {
      return this.failed(error);
    }
    handle.start(session);
  }

  transportReady() {
    const { isServer, SNICallback } = this.#options;
    if (isServer && !SNICallback) this.start();
  }

  gotEarlyBytes(bytes) {
    const { isServer, SNICallback } = this.#options;
    if (!isServer || !SNICallback || this.#choosingContext) return;
    const name = sessions.requestedName(bytes);
    if (name === undefined) return;
    this.#choosingContext = true;
    if (name === '') return this.start();
    this.#socket.servername = name;
    SNICallback.call(this.#socket, name, (error, context) => {
      if (error) this.failed(error);
      else this.start(context ? nativeContext(context) : undefined);
    });
  }

  handshakeDone() {
    const socket = this.#socket;
    const { servername, protocol } = sessions.describe(socket._handle.session);
    socket.servername = servername ?? false;
    socket.alpnProtocol = protocol || false;
    socket._secureEstablished = true;
    socket.emit('secure');
  }

  failed(error) {
    this.#socket.destroy(error);
  }
}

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
    socket[kHandshake].transportReady();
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
    const name = require('internal/tls/ciphers').toOpenSslName(facts.suite);
    return { name, standardName: facts.suite, version: facts.version };
  },

  // The JDK cannot hand a session out, so there is none to save and every handshake is a full one.
  getSession: () => undefined,
  getTLSTicket: () => undefined,
  isSessionReused: () => false,
});

for (const name of [
  'renegotiate',
  'exportKeyingMaterial',
  'getFinished',
  'getPeerFinished',
  'getEphemeralKeyInfo',
  'getSharedSigalgs',
  'setKeyCert',
  'setMaxSendFragment',
  'setSession',
  'enableTrace',
  'disableRenegotiation',
]) {
  TLSSocket.prototype[name] = () => {
    throw notSupported(`TLSSocket.${name}()`);
  };
}

module.exports = { TLSSocket };
