// node:https: the server, the client and the agent of node:http, over TLS.
const { lazyProperties } = require('internal/lazy');

const agents = () => require('internal/http/secure-agent');
const servers = () => require('internal/http/secure-server');

function createServer(options, requestListener) {
  return new (servers().Server)(options, requestListener);
}

function request(...args) {
  const { ClientRequest } = require('internal/http/request');
  const [options, callback] = require('internal/http/request-options').requestArguments(...args);
  return new ClientRequest({ ...options, _defaultAgent: module.exports.globalAgent }, callback);
}

function get(...args) {
  const made = request(...args);
  made.end();
  return made;
}

module.exports = { createServer, get, request };

lazyProperties(
  module.exports,
  { Agent: () => agents().Agent, globalAgent: () => agents().globalAgent, Server: () => servers().Server },
  { enumerable: true },
);
