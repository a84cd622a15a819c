// The connections of fetch() and WebSocket, which are apart from those of node:http.
const { kProxy } = require('internal/http/agent');
const { usesEnvProxy } = require('internal/http/settings');

const IDLE_TIMEOUT_MS = 4_000;

let current = { proxyEnv: usesEnvProxy ? binding('Process').environment() : null, pools: {} };

function newAgent(protocol, options) {
  const { Agent } = require(protocol === 'https:' ? 'internal/http/secure-agent' : 'internal/http/agent');
  const agent = new Agent(options);
  if (current.proxyEnv) agent[kProxy] = require('internal/http/proxy').proxyIn(current.proxyEnv, protocol, true);
  return agent;
}

function poolFor(protocol) {
  return (current.pools[protocol] ??= newAgent(protocol, { keepAlive: true, timeout: IDLE_TIMEOUT_MS }));
}

/** Returns a function that undoes it. */
function useProxiesIn(proxyEnv) {
  const original = current;
  current = { proxyEnv, pools: {} };
  return () => (current = original);
}

module.exports = { newAgent, poolFor, useProxiesIn };
