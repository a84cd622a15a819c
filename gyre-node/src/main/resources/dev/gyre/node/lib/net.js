const { lazyProperties } = require('internal/lazy');
const defaults = require('internal/net/defaults');

const loadSocket = () => require('internal/net/socket').Socket;
const loadServer = () => require('internal/net/server').Server;
const loadIp = () => require('internal/net/ip');

function connect(...args) {
  const normalized = require('internal/net/arguments').normalizeArguments(args);
  const [options] = normalized;
  const socket = new (loadSocket())(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

function createServer(options, connectionListener) {
  return new (loadServer())(options, connectionListener);
}

function setDefaultAutoSelectFamily(value) {
  require('internal/validators').validateBoolean(value, 'value');
  defaults.autoSelectFamily = value;
}

function setDefaultAutoSelectFamilyAttemptTimeout(value) {
  defaults.attemptTimeout = defaults.toAttemptTimeout(value, 'value');
}

module.exports = {
  connect,
  createConnection: connect,
  createServer,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  setDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout,
};

lazyProperties(
  module.exports,
  {
    _normalizeArgs: () => require('internal/net/arguments').normalizeArguments,
    BlockList: () => require('internal/net/block-list').BlockList,
    SocketAddress: () => require('internal/net/socket-address').SocketAddress,
    isIP: () => loadIp().isIP,
    isIPv4: () => loadIp().isIPv4,
    isIPv6: () => loadIp().isIPv6,
    Server: loadServer,
    Socket: loadSocket,
    Stream: loadSocket,
  },
  { enumerable: true },
);
