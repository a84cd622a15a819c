// Shares the engine's one hook for promises between v8.promiseHooks and async_hooks.
const { codedError, describeValue } = require('internal/errors');
const { validateFunction } = require('internal/validators');

/** In the order of the engine's numbers. */
const EVENTS = ['init', 'settled', 'before', 'after'];
let listeners = [];

function tellAll(event, promise, parent) {
  for (const listener of listeners) listener(event, promise, parent);
}

function setListeners(next) {
  listeners = next;
  binding('engine.Promises').onEvent(next.length > 0 ? tellAll : null);
}

/** Gives the function that ends it. */
function listen(listener) {
  setListeners([...listeners, listener]);
  return () => setListeners(listeners.filter((other) => other !== listener));
}

function on(name, hook) {
  validateFunction(hook, `${name}Hook`);
  if (binding('engine.Values').functionKind(hook).startsWith('Async')) {
    const message = `The "${name}Hook" argument must be of type function. Received ${describeValue(hook)}`;
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  return (event, promise, parent) => {
    if (EVENTS[event] !== name) return;
    try {
      if (name === 'init') hook(promise, parent);
      else hook(promise);
    } catch (error) {
      require('internal/process/uncaught').onThrown(error, () => require.locateError(error));
    }
  };
}

function createHook(hooks = {}) {
  const stops = EVENTS.filter((name) => hooks[name])
    .map((name) => on(name, hooks[name]))
    .map(listen);
  return () => stops.forEach((stop) => stop());
}

const promiseHooks = {
  createHook,
  onInit: (hook) => listen(on('init', hook)),
  onBefore: (hook) => listen(on('before', hook)),
  onAfter: (hook) => listen(on('after', hook)),
  onSettled: (hook) => listen(on('settled', hook)),
};

module.exports = { listen, promiseHooks };
