// npm's undici steers Node's fetch through a dispatcher, which may pin a proxy or certificates, or forbid the network.
const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');
/** From undici 8 on, the one above is a wrapper around this one. */
const WRAPPED_DISPATCHER = Symbol.for('undici.globalDispatcher.2');

/** Merely loading undici installs an Agent with no settings, which asks for nothing. */
function isPlainAgent(dispatcher) {
  const { constructor, dispatch } = dispatcher;
  if (constructor?.name !== 'Agent' || dispatch !== constructor.prototype.dispatch) return false;
  const key = Object.getOwnPropertySymbols(dispatcher).find((symbol) => symbol.description === 'options');
  return (
    key !== undefined && Object.values(dispatcher[key]).every((value) => value === undefined || value === Infinity)
  );
}

/** The one that the program has set, if it asks for anything. */
function globalDispatcher() {
  const dispatcher = globalThis[GLOBAL_DISPATCHER];
  if (!dispatcher) return undefined;
  const isWrapper = dispatcher.constructor?.name === 'Dispatcher1Wrapper';
  return isPlainAgent((isWrapper && globalThis[WRAPPED_DISPATCHER]) || dispatcher) ? undefined : dispatcher;
}

module.exports = { globalDispatcher };
