// A legacy name for part of node:http.
const { STATUS_CODES, Server, ServerResponse, _connectionListener } = require('http');
const { kConnectionsCheckingInterval, kServerResponse } = require('internal/http/server');

module.exports = {
  STATUS_CODES,
  Server,
  ServerResponse,
  _connectionListener,
  kConnectionsCheckingInterval,
  kServerResponse,
};
