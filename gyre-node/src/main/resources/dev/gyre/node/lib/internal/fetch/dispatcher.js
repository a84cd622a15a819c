// npm's undici steers Node's fetch through a dispatcher, which may pin a proxy or certificates, or forbid the network.
const { notSupported } = require('internal/errors');

const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');

/** Merely loading undici installs an Agent with no settings, which asks for nothing. */
function isPlainAgent(dispatcher) {
  const { constructor, dispatch } = dispatcher;
  if (constructor?.name !== 'Agent' || dispatch !== constructor.prototype.dispatch) return false;
  const key = Object.getOwnPropertySymbols(dispatcher).find((symbol) => symbol.description === 'options');
  return (
    key !== undefined && Object.values(dispatcher[key]).every((value) => value === undefined || value === Infinity)
  );
}

function refuseGlobalDispatcher() {
  const dispatcher = globalThis[GLOBAL_DISPATCHER];
  if (dispatcher && !isPlainAgent(dispatcher)) throw notSupported("A dispatcher from undici's setGlobalDispatcher()");
}

module.exports = { refuseGlobalDispatcher };
