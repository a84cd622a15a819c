// Every program loads this file, because `process` is an emitter. What few programs use is in internal/events/.
const { lazyProperties } = require('internal/lazy');

const kCapture = Symbol('kCapture');
const kShapeMode = Symbol('shapeMode');
const errorMonitor = Symbol('events.errorMonitor');
const mishaps = () => require('internal/events/mishaps');
const helpers = () => require('internal/events/helpers');
const validators = () => require('internal/validators');

let defaultMaxListeners = 10;

// `_events` maps a name to one function or an array of them. Packages read and write it, so it keeps Node's layout.
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function checkListener(listener) {
  if (typeof listener !== 'function') validators().validateFunction(listener, 'listener');
}

function limitOf(emitter) {
  return emitter._maxListeners === undefined ? defaultMaxListeners : emitter._maxListeners;
}

function forgetAll(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
}

/** A stream's table has slots, named by its prototype, which are emptied and not deleted so that it keeps its shape. */
function forgetName(emitter, name) {
  const slots = Object.getPrototypeOf(emitter._events);
  emitter._eventsCount--;
  if (slots !== null && name in slots) emitter._events[name] = undefined;
  else if (slots === null && emitter._eventsCount === 0) forgetAll(emitter);
  else delete emitter._events[name];
}

function attach(emitter, name, listener, atFront) {
  checkListener(listener);
  if (emitter._events === undefined) forgetAll(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', name, listener.listener ?? listener);

  const present = emitter._events[name];
  if (present === undefined) {
    emitter._events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  const list = typeof present === 'function' ? (emitter._events[name] = [present]) : present;
  if (atFront) list.unshift(listener);
  else list.push(listener);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) mishaps().warnOfLeak(emitter, name, list, limit);
  return emitter;
}

function oneShot(emitter, name, listener) {
  checkListener(listener);
  let spent = false;
  function onceWrapper(...args) {
    if (spent) return undefined;
    emitter.removeListener(name, onceWrapper);
    spent = true;
    return listener.apply(emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

function snapshot(emitter, name) {
  const present = emitter._events?.[name];
  if (present === undefined) return [];
  return typeof present === 'function' ? [present] : present.slice();
}

const proto = Object.assign(EventEmitter.prototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined });

proto.setMaxListeners = function setMaxListeners(limit) {
  validators().validateNumber(limit, 'setMaxListeners', 0);
  this._maxListeners = limit;
  return this;
};

proto.getMaxListeners = function getMaxListeners() {
  return limitOf(this);
};

proto.emit = function emit(name, ...args) {
  const events = this._events;
  if (name === 'error') {
    if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (events?.error === undefined) throw args[0] instanceof Error ? args[0] : mishaps().unhandledError(args[0]);
  }
  const present = events?.[name];
  if (present === undefined) return false;
  if (typeof present === 'function') {
    const result = present.apply(this, args);
    if (result != null && this[kCapture]) mishaps().captureRejection(this, kCapture, result, name, args);
    return true;
  }
  const list = present.slice();
  for (let i = 0; i < list.length; i++) {
    const result = list[i].apply(this, args);
    if (result != null && this[kCapture]) mishaps().captureRejection(this, kCapture, result, name, args);
  }
  return true;
};

proto.addListener = function addListener(name, listener) {
  return attach(this, name, listener, false);
};
proto.on = proto.addListener;

proto.prependListener = function prependListener(name, listener) {
  return attach(this, name, listener, true);
};

proto.once = function once(name, listener) {
  this.on(name, oneShot(this, name, listener));
  return this;
};

proto.prependOnceListener = function prependOnceListener(name, listener) {
  this.prependListener(name, oneShot(this, name, listener));
  return this;
};

proto.removeListener = function removeListener(name, listener) {
  checkListener(listener);
  const events = this._events;
  const present = events?.[name];
  if (present === undefined) return this;

  let removed = listener;
  if (typeof present === 'function') {
    if (present !== listener && present.listener !== listener) return this;
    removed = present.listener ?? listener;
    forgetName(this, name);
  } else {
    let index = present.length - 1;
    while (index >= 0 && present[index] !== listener && present[index].listener !== listener) index--;
    if (index < 0) return this;
    present.splice(index, 1);
    if (present.length === 1) events[name] = present[0];
  }
  if (events.removeListener !== undefined) this.emit('removeListener', name, removed);
  return this;
};
proto.off = proto.removeListener;

proto.removeAllListeners = function removeAllListeners(name) {
  const events = this._events;
  if (events === undefined) return this;
  const watched = events.removeListener !== undefined;
  if (arguments.length === 0) {
    if (watched) {
      for (const key of Reflect.ownKeys(events)) if (key !== 'removeListener') this.removeAllListeners(key);
      this.removeAllListeners('removeListener');
    }
    forgetAll(this);
  } else if (watched) {
    for (const listener of snapshot(this, name).reverse()) this.removeListener(name, listener);
  } else if (events[name] !== undefined) {
    forgetName(this, name);
  }
  return this;
};

proto.listeners = function listeners(name) {
  return snapshot(this, name).map((listener) => listener.listener ?? listener);
};

proto.rawListeners = function rawListeners(name) {
  return snapshot(this, name);
};

proto.listenerCount = function listenerCount(name, listener) {
  if (listener != null) return snapshot(this, name).filter((l) => l === listener || l.listener === listener).length;
  const present = this._events?.[name];
  if (present === undefined) return 0;
  return typeof present === 'function' ? 1 : present.length;
};

proto.eventNames = function eventNames() {
  const events = this._events;
  return this._eventsCount > 0 ? Reflect.ownKeys(events).filter((name) => events[name] !== undefined) : [];
};

Object.defineProperty(proto, kCapture, { value: false, writable: true });

lazyProperties(
  EventEmitter,
  {
    addAbortListener: () => helpers().addAbortListener,
    once: () => require('internal/events/waiting').once,
    on: () => require('internal/events/waiting').on,
    getEventListeners: () => helpers().getEventListeners,
    getMaxListeners: () => helpers().getMaxListeners,
    listenerCount: () => helpers().listenerCount,
    setMaxListeners: () => helpers().setMaxListeners,
    EventEmitterAsyncResource: () => require('internal/events/async-resource'),
  },
  { enumerable: true },
);

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => proto[kCapture],
    set(value) {
      validators().validateBoolean(value, 'EventEmitter.captureRejections');
      proto[kCapture] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      validators().validateNumber(limit, 'defaultMaxListeners', 0);
      defaultMaxListeners = limit;
    },
  },
  kMaxEventTargetListeners: { value: Symbol('events.maxEventTargetListeners') },
  kMaxEventTargetListenersWarned: { value: Symbol('events.maxEventTargetListenersWarned') },
});

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
  init(options) {
    // `Child.prototype = new EventEmitter()` must not make all children share one table.
    if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) forgetAll(this);
    this._maxListeners ||= undefined;
    this[kShapeMode] = false;
    if (options?.captureRejections)
      validators().validateBoolean(options.captureRejections, 'options.captureRejections');
    this[kCapture] = options?.captureRejections || proto[kCapture];
  },
});
