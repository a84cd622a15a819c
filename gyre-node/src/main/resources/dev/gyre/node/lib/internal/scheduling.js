// nextTick and queueMicrotask. When they run is the loop's decision: see its Dispatcher.
const contexts = require('internal/async-context');
const native = binding('Scheduling');

const { captureContext, enterContext } = contexts;

// While an async hook is enabled, `track(type, resource, callback)` wraps each new callback.
const tracking = { track: null };

// Unless something follows each tick, a run of them is one tick to the loop, and so one crossing.
let firstTick = null;
let lastTick = null;
let batchQueued = false;

function checkCallback(callback) {
  if (typeof callback !== 'function') require('internal/validators').validateFunction(callback, 'callback');
}

function runBatch() {
  try {
    while (firstTick !== null) {
      const { callback, args, context, next } = firstTick;
      firstTick = next;
      if (contexts.isInUse) enterContext(context);
      if (args === undefined) callback();
      else Reflect.apply(callback, undefined, args);
    }
  } finally {
    // The ticks behind one that threw wait for the next drain.
    batchQueued = firstTick !== null;
    if (batchQueued) native.resumeTickBatch();
    else lastTick = null;
  }
}
native.setTickBatch(runBatch);

const bound = (callback, args) => (args === undefined ? callback : () => Reflect.apply(callback, undefined, args));

function nextTick(callback, ...rest) {
  checkCallback(callback);
  if (process._exiting) return;
  let args = rest.length === 0 ? undefined : rest;
  if (tracking.track !== null) {
    callback = tracking.track('TickObject', { callback, args: rest }, bound(callback, args));
    args = undefined;
  }
  if (!(batchQueued ||= native.startTickBatch())) {
    native.nextTick(bound(callback, args));
    return;
  }
  const tick = { callback, args, context: contexts.isInUse ? captureContext() : undefined, next: null };
  if (firstTick === null) firstTick = tick;
  else lastTick.next = tick;
  lastTick = tick;
}

function queueMicrotask(callback) {
  checkCallback(callback);
  native.queueMicrotask(tracking.track === null ? callback : tracking.track('Microtask', { callback }, callback));
}

module.exports = { checkCallback, nextTick, queueMicrotask, tracking };
