// http.Server, and the part of it that https.Server shares.
const { captureRejectionSymbol } = require('events');
const net = require('net');
const { clearInterval, setInterval } = require('timers');
const { outOfRange } = require('internal/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');
const { Connection, nowMillis } = require('internal/http/connection');
const { IncomingMessage } = require('internal/http/incoming');
const { inherit } = require('internal/http/members');
const { kUniqueHeaders, parseUniqueHeadersOption } = require('internal/http/outgoing-headers');
const { ServerResponse } = require('internal/http/response');
const STATUS_CODES = require('internal/http/status-codes');

const kConnections = Symbol('kConnections');
const kConnectionsCheckingInterval = Symbol('kConnectionsCheckingInterval');
const kIncomingMessage = Symbol('IncomingMessage');
const kServerResponse = Symbol('ServerResponse');

const validateCount = (value, name) => validateInteger(value, name, 0);

function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** Copies the options to the server, as the properties that programs may change later. */
function storeOptions(server, options) {
  const store = (name, validate, otherwise, label = `options.${name}`) => {
    if (options[name] !== undefined) validate(options[name], label);
    server[name] = options[name] ?? otherwise;
  };
  const storeCount = (name, otherwise) => store(name, validateCount, otherwise, name);
  storeCount('maxHeaderSize');
  store('insecureHTTPParser', validateBoolean);
  storeCount('requestTimeout', 300_000);
  storeCount('headersTimeout', Math.min(60_000, server.requestTimeout));
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  storeCount('keepAliveTimeout', 5_000);
  storeCount('keepAliveTimeoutBuffer', 1_000);
  storeCount('connectionsCheckingInterval', 30_000);
  store('requireHostHeader', validateBoolean, true);
  store('joinDuplicateHeaders', validateBoolean);
  store('rejectNonStandardBodyWrites', validateBoolean, false);
  store('optimizeEmptyRequests', validateBoolean, false);
  store('shouldUpgradeCallback', validateFunction, hasUpgradeListener);
  server[kIncomingMessage] = options.IncomingMessage || IncomingMessage;
  server[kServerResponse] = options.ServerResponse || ServerResponse;
  server[kUniqueHeaders] = parseUniqueHeadersOption(options.uniqueHeaders);
}

const connectionsOf = (server) => (server[kConnections] ??= new Set());

function connectionListener(socket) {
  new Connection(this, socket, connectionsOf(this), {
    Request: this[kIncomingMessage] ?? IncomingMessage,
    Response: this[kServerResponse] ?? ServerResponse,
  });
}

// One sweep for all connections costs less than a timer for each request.
function startSweeping() {
  clearInterval(this[kConnectionsCheckingInterval]);
  const sweep = () => {
    const now = nowMillis();
    for (const connection of connectionsOf(this)) {
      connection.enforceDeadlines(now, this.headersTimeout, this.requestTimeout);
    }
  };
  this[kConnectionsCheckingInterval] = setInterval(sweep, this.connectionsCheckingInterval).unref();
}

/** Makes a net.Server or a tls.Server speak HTTP on the sockets that come with `socketEvent`. */
function serveHttp(server, socketEvent, options, requestListener) {
  storeOptions(server, options);
  server.httpAllowHalfOpen = false;
  server.timeout = 0;
  server.maxHeadersCount = null;
  server.maxRequestsPerSocket = 0;
  if (requestListener) server.on('request', requestListener);
  server.on(socketEvent, connectionListener).on('listening', startSweeping);
}

function answerRejection(response) {
  if (response.headersSent || response.writableEnded) return response.destroy();
  // They were meant for another answer.
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

/** The methods of an HTTP server that extends `Base`. */
const serverMethods = (Base) => ({
  close(callback) {
    this.closeIdleConnections();
    clearInterval(this[kConnectionsCheckingInterval]);
    Base.prototype.close.call(this, callback);
    return this;
  },

  closeAllConnections() {
    for (const connection of connectionsOf(this)) connection.destroy();
  },

  closeIdleConnections() {
    for (const connection of connectionsOf(this)) if (connection.isIdle) connection.destroy();
  },

  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    if (callback) this.on('timeout', callback);
    return this;
  },

  [Symbol.asyncDispose]() {
    return new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
  },

  [captureRejectionSymbol](error, event, ...args) {
    if (event === 'request') answerRejection(args[1]);
    else Base.prototype[captureRejectionSymbol].call(this, error, event, ...args);
  },
});

/** Sorts out `([options][, requestListener])`. */
function serverArguments(options, requestListener) {
  if (typeof options === 'function') return [{}, options];
  if (options != null) validateObject(options, 'options');
  return [options ?? {}, requestListener];
}

function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const [options, requestListener] = serverArguments(given, listener);
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  net.Server.call(this, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
  serveHttp(this, 'connection', options, requestListener);
}
inherit(Server, net.Server, serverMethods(net.Server));

module.exports = {
  Server,
  connectionListener,
  kConnectionsCheckingInterval,
  kIncomingMessage,
  kServerResponse,
  serveHttp,
  serverArguments,
  serverMethods,
};
