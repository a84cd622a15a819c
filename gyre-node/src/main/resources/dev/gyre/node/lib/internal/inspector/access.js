// Whether this engine has an inspector, and the way to it.
const { inspectorConsole } = binding('engine.System');

const isAvailable = inspectorConsole !== undefined;
const refusalOf = (what) => `${what} is not supported on this engine. Use --engine v8.`;

function nativeFor(what) {
  if (!isAvailable) throw require('internal/errors').codedError(Error, 'ERR_NOT_SUPPORTED', refusalOf(what));
  return binding('inspector.Inspector');
}

/** From now on, clients hear the global console too. */
function shareConsole() {
  require('internal/console/hooks').mirror = (name, args) => inspectorConsole[name](...args);
}

module.exports = { inspectorConsole, isAvailable, nativeFor, refusalOf, shareConsole };
