// The timers of the browser profile: numbers for handles, and delays that wrap at 32 bits.
const { captureContext, enterContext } = require('internal/async-context');
const native = binding('Scheduling');

const FRAME_MILLIS = 16;
const timersById = new Map();
const frameCallbacksById = new Map();
let lastTimerId = 0;
let lastFrameId = 0;
let frameRequested = false;

/** What each of the loop's timers runs, by the number that it knows the timer by. */
const waiting = [];
const timers = native.openTimers((slot) => waiting[slot]());

function schedule(callback, delay, repeats) {
  const context = captureContext();
  const slot = timers.start(delay, repeats);
  waiting[slot] = () => {
    if (!repeats) waiting[slot] = undefined;
    enterContext(context);
    callback();
  };
  return slot;
}

function start(handler, delay, args, repeats) {
  const id = ++lastTimerId;
  const fire = () => {
    if (!repeats) timersById.delete(id);
    if (typeof handler === 'function') Reflect.apply(handler, globalThis, args);
    else binding('Modules').runScript('<timer>', String(handler));
  };
  timersById.set(id, schedule(fire, Math.max(0, delay | 0), repeats));
  return id;
}

function clear(id) {
  const timer = timersById.get(id | 0);
  if (timer !== undefined) {
    timersById.delete(id | 0);
    waiting[timer] = undefined;
    timers.cancel(timer);
  }
}

function runFrame() {
  frameRequested = false;
  const time = binding('Process').uptimeNanos() / 1e6;
  for (const id of [...frameCallbacksById.keys()]) {
    const callback = frameCallbacksById.get(id);
    frameCallbacksById.delete(id);
    try {
      callback?.(time);
    } catch (error) {
      require('internal/process/uncaught').onThrown(error);
    }
    native.runMicrotasks();
  }
}

function requestAnimationFrame(callback) {
  require('internal/scheduling').checkCallback(callback);
  if (!frameRequested) schedule(runFrame, FRAME_MILLIS, false);
  frameRequested = true;
  frameCallbacksById.set(++lastFrameId, callback);
  return lastFrameId;
}

module.exports = {
  setTimeout: (handler, delay, ...args) => start(handler, delay, args, false),
  setInterval: (handler, delay, ...args) => start(handler, delay, args, true),
  clearTimeout: clear,
  clearInterval: clear,
  requestAnimationFrame,
  cancelAnimationFrame: (id) => void frameCallbacksById.delete(id),
};
