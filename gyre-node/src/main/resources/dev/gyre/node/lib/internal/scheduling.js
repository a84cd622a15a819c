const native = binding('Scheduling');

// While an async hook is enabled, `track(type, resource, callback)` wraps each new callback.
const tracking = { track: null };

function checkCallback(callback) {
  if (typeof callback !== 'function') require('internal/validators').validateFunction(callback, 'callback');
}

function nextTick(callback, ...args) {
  checkCallback(callback);
  if (process._exiting) return;
  const tick = args.length === 0 ? callback : () => Reflect.apply(callback, undefined, args);
  native.nextTick(tracking.track === null ? tick : tracking.track('TickObject', { callback, args }, tick));
}

function queueMicrotask(callback) {
  checkCallback(callback);
  native.queueMicrotask(tracking.track === null ? callback : tracking.track('Microtask', { callback }, callback));
}

module.exports = { checkCallback, nextTick, queueMicrotask, tracking };
