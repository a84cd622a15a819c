// http.setGlobalProxyFromEnv(): sends http, https, fetch and WebSocket through the proxies that `env` names.
const { validateObject } = require('internal/validators');
const { GLOBAL_AGENT_OPTIONS } = require('internal/http/agent');
const { proxyIn } = require('internal/http/proxy');

function replaceGlobalAgent(owner, proxyEnv) {
  const original = owner.globalAgent;
  owner.globalAgent = new owner.Agent({ ...GLOBAL_AGENT_OPTIONS, proxyEnv });
  return () => (owner.globalAgent = original);
}

function setGlobalProxyFromEnv(env = process.env) {
  validateObject(env, 'proxyEnv');
  const ids = ['http', 'https'].filter((id) => proxyIn(env, `${id}:`) !== null);
  const undoers = ids.map((id) => replaceGlobalAgent(require(id), env));
  if (ids.length > 0) undoers.push(require('internal/fetch/agents').useProxiesIn({ ...env }));
  return function restore() {
    for (const undo of undoers) undo();
  };
}

module.exports = { setGlobalProxyFromEnv };
