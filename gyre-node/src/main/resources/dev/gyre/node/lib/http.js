// node:http. A server's program need not load the client, nor a client's the server.
const { lazyProperties } = require('internal/lazy');
const { validateInteger } = require('internal/validators');
const { validateHeaderName, validateHeaderValue } = require('internal/http/fields');

const agents = () => require('internal/http/agent');
const servers = () => require('internal/http/server');
const clients = () => require('internal/http/request');

const newServer = require('internal/first-call').untimedAtFirst((...args) => new (servers().Server)(...args));

function createServer(options, requestListener) {
  return newServer(options, requestListener);
}

function request(url, options, callback) {
  return new (clients().ClientRequest)(url, options, callback);
}

function get(url, options, callback) {
  const made = request(url, options, callback);
  made.end();
  return made;
}

module.exports = {
  createServer,
  get,
  request,
  validateHeaderName,
  validateHeaderValue,

  setMaxIdleHTTPParsers(max) {
    validateInteger(max, 'max', 1);
    require('internal/http/reader').spareReaders.max = max;
  },

  setGlobalProxyFromEnv(env = undefined) {
    return require('internal/http/global-proxy').setGlobalProxyFromEnv(env);
  },

  get maxHeaderSize() {
    return require('internal/http/settings').maxHeaderSize;
  },

  get globalAgent() {
    return agents().globalAgent;
  },
  set globalAgent(agent) {
    agents().globalAgent = agent;
  },
};

lazyProperties(
  module.exports,
  {
    METHODS: () => binding('http.Parser').methods.toSorted(),
    STATUS_CODES: () => require('internal/http/status-codes'),
    Agent: () => agents().Agent,
    ClientRequest: () => clients().ClientRequest,
    IncomingMessage: () => require('internal/http/incoming').IncomingMessage,
    OutgoingMessage: () => require('internal/http/outgoing').OutgoingMessage,
    Server: () => servers().Server,
    ServerResponse: () => require('internal/http/response').ServerResponse,
    _connectionListener: () => servers().connectionListener,
    WebSocket: () => require('internal/websocket/client').WebSocket,
    CloseEvent: () => require('internal/websocket/events').CloseEvent,
    MessageEvent: () => require('internal/messaging').MessageEvent,
  },
  { enumerable: true },
);
