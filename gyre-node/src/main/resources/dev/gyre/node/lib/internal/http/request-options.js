// Makes sense of the arguments of http.request().
const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validators');
const agents = require('internal/http/agent');
const { hostHeader, validateHeaderName } = require('internal/http/fields');

// Not `instanceof`, since packages bring URL classes of their own. url.parse() gives `path` and `auth`.
const isUrl = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** Sorts out `(url[, options][, callback])` and `(options[, callback])`. The options are a copy. */
function requestArguments(first, second, third) {
  const hasUrl = typeof first === 'string' || isUrl(first);
  const [given, callback] = hasUrl ? [second, third] : [first, second];
  const options = {};
  if (hasUrl) {
    const { URL, urlToHttpOptions } = require('url');
    Object.assign(options, urlToHttpOptions(typeof first === 'string' ? new URL(first) : first));
  }
  if (typeof given === 'function') return [options, given];
  return [Object.assign(options, given), callback];
}

/** The agent, which is undefined if the request makes its own connection. */
function agentFor(options, defaultAgent) {
  const { agent } = options;
  if (agent === false) return new defaultAgent.constructor();
  if (agent == null) return typeof options.createConnection === 'function' ? agent : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

function defaultAgentFor(options) {
  return options._defaultAgent || agents.globalAgent;
}

function protocolFor(options, agent, defaultAgent) {
  const protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (protocol === expected) return protocol;
  throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
}

function hostFor(options) {
  for (const name of ['hostname', 'host']) {
    const value = options[name];
    if (value != null && typeof value !== 'string') {
      throw invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], value);
    }
    if (value) return value;
  }
  return 'localhost';
}

function methodFor({ method }) {
  if (method == null || method === '') return 'GET';
  validateString(method, 'options.method');
  validateHeaderName(method, 'Method');
  return method.toUpperCase();
}

function validatePath(path) {
  if (/[^!-\xff]/.test(String(path))) {
    throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  }
}

function applyHeaders(request, options, defaultPort) {
  for (const [name, value] of Object.entries(options.headers || {})) request.setHeader(name, value);
  if ((options.setHost ?? options.setDefaultHeaders !== false) && !request.getHeader('host')) {
    request.setHeader('Host', hostHeader(options.host, options.port, defaultPort));
  }
  if (options.auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
  }
}

module.exports = {
  agentFor,
  applyHeaders,
  defaultAgentFor,
  hostFor,
  methodFor,
  protocolFor,
  requestArguments,
  validatePath,
};
