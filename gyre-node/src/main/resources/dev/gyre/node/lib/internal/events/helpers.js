// The functions of `events` that take either an emitter or an EventTarget.
const EventEmitter = require('events');
const { invalidArgType } = require('internal/errors');
const { validateAbortSignal, validateFunction, validateNumber } = require('internal/validators');

const { kMaxEventTargetListeners: kLimit, kMaxEventTargetListenersWarned: kWarned } = EventEmitter;
const targets = () => require('internal/event-target');
const notAnEmitter = (name, value) => invalidArgType(name, ['EventEmitter', 'EventTarget'], value);

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [targets().kUnstoppable]: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

function getEventListeners(emitter, name) {
  if (typeof emitter?.listeners === 'function') return emitter.listeners(name);
  if (targets().isEventTarget(emitter)) return targets().listenersOf(emitter, name);
  throw notAnEmitter('emitter', emitter);
}

function getMaxListeners(emitter) {
  if (typeof emitter?.getMaxListeners === 'function') return emitter.getMaxListeners();
  if (typeof emitter?.[kLimit] === 'number') return emitter[kLimit];
  throw notAnEmitter('emitter', emitter);
}

function listenerCount(emitter, name) {
  if (typeof emitter.listenerCount === 'function') return emitter.listenerCount(name);
  if (targets().isEventTarget(emitter)) return targets().listenersOf(emitter, name).length;
  return EventEmitter.prototype.listenerCount.call(emitter, name);
}

function setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...emitters) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (emitters.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const emitter of emitters) {
    if (typeof emitter?.[kLimit] === 'number') Object.assign(emitter, { [kLimit]: limit, [kWarned]: false });
    else if (typeof emitter?.setMaxListeners === 'function') emitter.setMaxListeners(limit);
    else throw notAnEmitter('eventTargets', emitter);
  }
}

module.exports = { addAbortListener, getEventListeners, getMaxListeners, listenerCount, setMaxListeners };
