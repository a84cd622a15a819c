// http.ClientRequest: what a program says and does to a request. Its time on a socket is in exchange.js.
const net = require('net');
const { finished } = require('stream');
const { captureContext, runInContext } = require('internal/async-context');
const { AbortError } = require('internal/errors');
const { toTimeout } = require('internal/net/idle-timer');
const { validateAbortSignal, validateBoolean, validateInteger, validateNumber } = require('internal/validators');
const { kProxy } = require('internal/http/agent');
const { connectionReset, headersSent } = require('internal/http/errors');
const { Exchange, failRequest, kExchange } = require('internal/http/exchange');
const { hostHeader } = require('internal/http/fields');
const { inherit } = require('internal/http/members');
const { channels, debug, recordTiming, startTiming } = require('internal/http/observers');
const { OutgoingMessage, closeMessage, kErrored } = require('internal/http/outgoing');
const { kFields, kUniqueHeaders, parseUniqueHeadersOption } = require('internal/http/outgoing-headers');
const parse = require('internal/http/request-options');

const kContext = Symbol('kContext');
const kPath = Symbol('kPath');

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

function ClientRequest(first, second, third) {
  OutgoingMessage.call(this);
  const [{ signal, ...options }, callback] = parse.requestArguments(first, second, third);
  const defaultAgent = parse.defaultAgentFor(options);
  const agent = (this.agent = parse.agentFor(options, defaultAgent));
  const defaultPort = options.defaultPort || agent?.defaultPort;
  this.path = options.path || '/';
  this.protocol = parse.protocolFor(options, agent, defaultAgent);
  this.host = options.host = parse.hostFor(options);
  options.port ||= defaultPort || 80;
  this.method = parse.methodFor(options);
  this.socketPath = options.socketPath;
  if (options.timeout !== undefined) {
    validateNumber(options.timeout, 'timeout');
    this.timeout = toTimeout(options.timeout);
  }
  storeParserOptions(this, options);
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
  this._ended = false;
  this.res = null;
  this.aborted = false;
  this.timeoutCb = null;
  this.upgradeOrConnect = false;
  this.parser = null;
  this.maxHeadersCount = null;
  this.reusedSocket = false;
  // With a limit on sockets, the next request in line may want this one's.
  this.shouldKeepAlive = Boolean(agent) && (Boolean(agent.keepAlive) || Number.isFinite(agent.maxSockets));
  this._last = !this.shouldKeepAlive;
  this._removedConnection = this._removedContLen = this._removedTE = options.setDefaultHeaders === false;
  this[kContext] = captureContext();
  this[kExchange] = null;
  this[kUniqueHeaders] = parseUniqueHeadersOption(options.uniqueHeaders);
  if (callback) this.once('response', callback);

  const proxyHeaders = addressToProxy(this, options);
  if (Array.isArray(options.headers)) {
    const isFlat = !Array.isArray(options.headers[0]);
    this._storeHeader(requestLine(this), [...options.headers, ...(isFlat ? proxyHeaders.flat() : proxyHeaders)]);
  } else {
    parse.applyHeaders(this, options, defaultPort);
    for (const [name, value] of proxyHeaders) this.setHeader(name, value);
    if (this.getHeader('expect')) this._implicitHeader();
  }
  if (signal) abortWith(signal, this);
  debug('CLIENT %s %s:%s', this.method, options.host, options.port);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  if (channels.requestCreated.hasSubscribers) channels.requestCreated.publish({ request: this });
}

const requestLine = (request) => `${request.method} ${request.path} HTTP/1.1\r\n`;

/** A proxy that forwards a plain request needs its whole URL. Returns the headers that are meant for the proxy. */
function addressToProxy(request, options) {
  const proxy = request.agent?.[kProxy];
  if (request.protocol !== 'http:' || !proxy?.forwards(options)) return [];
  if (request.path.startsWith('/'))
    request.path = `http://${hostHeader(options.host, options.port, 80)}${request.path}`;
  return [...proxy.headers, ['proxy-connection', request.shouldKeepAlive ? 'keep-alive' : 'close']];
}

function storeParserOptions(request, { maxHeaderSize, insecureHTTPParser, joinDuplicateHeaders }) {
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (joinDuplicateHeaders !== undefined) validateBoolean(joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  Object.assign(request, { maxHeaderSize, insecureHTTPParser, joinDuplicateHeaders });
}

function abortWith(signal, request) {
  validateAbortSignal(signal, 'signal');
  const abort = () => request.destroy(new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) return abort();
  const listening = require('events').addAbortListener(signal, abort);
  request.once('close', () => listening[Symbol.dispose]());
}

function connectAlone(request, options) {
  // createConnection() may return the socket, call back with it, throw, or do several of these.
  let settled = false;
  const settle = (error, socket) => {
    if (settled) return;
    settled = true;
    request.onSocket(socket, error);
  };
  try {
    const socket = (options.createConnection ?? net.createConnection)({ ...options, path: options.socketPath }, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error);
  }
}

/** Ends a request that never got to use its socket, which stays good for others. */
function abandon(request, socket, error) {
  const close = (cause) => {
    const reason = cause ?? (request.aborted ? null : connectionReset('socket hang up'));
    if (reason) failRequest(request, reason);
    closeMessage(request);
  };
  const cause = error || request[kErrored];
  request.destroyed = true;
  if (socket && request.agent && !error && !socket.destroyed) {
    socket.emit('free');
  } else if (socket) {
    socket.destroy(cause);
    finished(socket, (failure) => close(failure?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? cause : (failure ?? cause)));
    return;
  }
  close(cause);
}

function recordOnResponse(request, startTime) {
  const { method, protocol, host, path } = request;
  const sent = { method, url: `${protocol}//${host}${path}`, headers: request.getHeaders() };
  // Not a listener for 'response', which would keep an unwanted response from being discarded.
  request[kExchange]?.observeResponse((response) =>
    recordTiming('HttpClient', startTime, sent, response, response.headers),
  );
}

function whenAssigned(request, action) {
  if (request.socket) action(request.socket);
  else request.once('socket', action);
}

inherit(ClientRequest, OutgoingMessage, {
  get path() {
    return this[kPath];
  },
  set path(path) {
    parse.validatePath(path);
    this[kPath] = path;
  },

  /** An agent's answer: a socket, or why there is none. */
  onSocket(socket, error) {
    // The socket may fail before the tick in which the exchange starts to listen.
    const holdError = (early) => (error ??= early);
    socket?.on('error', holdError);
    process.nextTick(() => {
      socket?.removeListener('error', holdError);
      runInContext(this[kContext], () => {
        if (error || this.destroyed) abandon(this, socket, error);
        else new Exchange(this, socket, this[kContext]).start();
      });
    });
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  setTimeout(milliseconds, callback) {
    if (this._ended) return this;
    const timeout = toTimeout(milliseconds);
    if (callback) this.once('timeout', callback);
    whenAssigned(this, (socket) => {
      this[kExchange]?.relayTimeout();
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(timeout));
      else socket.setTimeout(timeout);
    });
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(noDelay) {
    this._deferToConnect('setNoDelay', [noDelay]);
  },

  setSocketKeepAlive(enable, initialDelay) {
    this._deferToConnect('setKeepAlive', [enable, initialDelay]);
  },

  _deferToConnect(method, args) {
    whenAssigned(this, (socket) => {
      if (socket.writable) socket[method](...args);
      else socket.once('connect', () => socket[method](...args));
    });
  },

  _implicitHeader() {
    if (this._header) throw headersSent('render');
    this._storeHeader(requestLine(this), this[kFields]);
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    const startTime = startTiming();
    if (startTime !== undefined) recordOnResponse(this, startTime);
    if (channels.requestStarted.hasSubscribers) channels.requestStarted.publish({ request: this });
  },
});

module.exports = { ClientRequest };
