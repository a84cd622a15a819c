// createHook, and the ids of timers, ticks, promises and AsyncResources while a hook is enabled.
const { codedError } = require('internal/errors');
const { tracking } = require('internal/scheduling');

const EVENTS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];
const promiseScopes = new WeakMap();
const scopes = [{ asyncId: 1, triggerAsyncId: 0, resource: {} }];
let enabled = [];
let lastId = 1;
let destroyedIds = [];
let stopListening = null;

const current = () => scopes.at(-1);

function emit(event, ...args) {
  for (const { hook, callbacks } of enabled) callbacks[event]?.apply(hook, args);
}

function init(type, resource, triggerAsyncId = current().asyncId) {
  const scope = { asyncId: ++lastId, triggerAsyncId, resource };
  emit('init', scope.asyncId, type, triggerAsyncId, resource);
  return scope;
}

function enter(scope) {
  scopes.push(scope);
  emit('before', scope.asyncId);
}

function leave(scope) {
  if (current() === scope) {
    emit('after', scope.asyncId);
    scopes.pop();
  }
}

function runIn(scope, fn) {
  enter(scope);
  try {
    return fn();
  } finally {
    leave(scope);
  }
}

/** As in Node, these are told of in batches, at the next check phase. */
function destroy(scope) {
  if (!enabled.some(({ callbacks }) => callbacks.destroy) || destroyedIds.push(scope.asyncId) > 1) return;
  binding('Scheduling').setImmediate(() => {
    const ids = destroyedIds;
    destroyedIds = [];
    for (const id of ids) emit('destroy', id);
  });
}

function track(type, resource, callback) {
  const scope = init(type, resource);
  const endsItself = type === 'TickObject' || type === 'Microtask';
  const run = () => {
    if (endsItself) destroy(scope);
    runIn(scope, callback);
  };
  return Object.assign(run, { destroy: () => destroy(scope) });
}

/** For a resource that lasts. Gives the function to call at its end. */
function announce(type, resource) {
  const scope = init(type, resource);
  return () => destroy(scope);
}

const PROMISE_EVENTS = [
  (promise, parent) => promiseScopes.set(promise, init('PROMISE', promise, promiseScopes.get(parent)?.asyncId)),
  (promise) => promiseScopes.has(promise) && emit('promiseResolve', promiseScopes.get(promise).asyncId),
  (promise) => promiseScopes.has(promise) && enter(promiseScopes.get(promise)),
  (promise) => leave(promiseScopes.get(promise)),
];

function onPromiseEvent(event, promise, parent) {
  // Listening goes on until a reaction that was entered has also been left.
  if (enabled.length > 0 || scopes.length > 1) {
    PROMISE_EVENTS[event](promise, parent);
  } else {
    stopListening();
    stopListening = null;
  }
}

function setEnabled(hooks) {
  enabled = hooks;
  tracking.track = hooks.length > 0 ? track : null;
  stopListening ??= require('internal/async/promise-hooks').listen(onPromiseEvent);
}

class AsyncHook {
  #entry;

  constructor(callbacks) {
    this.#entry = { hook: this, callbacks: {} };
    for (const event of EVENTS) {
      if (callbacks[event] !== undefined && typeof callbacks[event] !== 'function') {
        throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${event} must be a function`);
      }
      this.#entry.callbacks[event] = callbacks[event];
    }
  }

  enable() {
    if (!enabled.includes(this.#entry)) setEnabled([...enabled, this.#entry]);
    return this;
  }

  disable() {
    if (enabled.includes(this.#entry)) setEnabled(enabled.filter((entry) => entry !== this.#entry));
    return this;
  }
}

module.exports = {
  announce,
  createHook: (callbacks) => new AsyncHook(callbacks),
  current,
  destroy,
  enter,
  init,
  leave,
  runIn,
};
