const EventEmitter = require('events');
const { codedError, invalidArgType, invalidThis, missingArgs } = require('internal/errors');
const { Event, CustomEvent, isEvent, stateOf } = require('internal/events/event');
const { validateAbortSignal, validateString } = require('internal/validators');
const { asWebInterface, behindProxies, inspectAs } = require('internal/web-interface');

const { kMaxEventTargetListeners: kLimit, kMaxEventTargetListenersWarned: kWarned } = EventEmitter;
/** A method `(type, count)` that a target may have, called whenever a listener has come or gone. */
const kListenersChanged = Symbol('kListenersChanged');
/** A method `(type, value)` that makes the event for a value, if some listener wants an event. */
const kCreateEvent = Symbol('kCreateEvent');
/** An option for Gyre's own listeners, which `stopImmediatePropagation` must not keep from cleaning up. */
const kUnstoppable = Symbol('kUnstoppable');
/** An option for a listener that takes the bare value, as with an EventEmitter. */
const kWantsValue = Symbol('kWantsValue');
const NO_LISTENERS = [];

let isEventTarget;
/** A map from each type to its listeners. A list is replaced and never changed, so a dispatch may hold on to one. */
let tableOf;

class EventTarget {
  #table = new Map();

  static {
    const hasTable = (value) => Object(value) === value && #table in value;
    isEventTarget = (value) => hasTable(value) || hasTable(behindProxies(value));
    tableOf = (target) => {
      if (hasTable(target)) return target.#table;
      if (!isEventTarget(target)) throw invalidThis('EventTarget');
      return behindProxies(target).#table;
    };
  }

  constructor() {
    Object.defineProperty(this, kLimit, { value: EventEmitter.defaultMaxListeners, writable: true });
  }

  addEventListener(type, listener, options = undefined) {
    tableOf(this);
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const name = `${type}`;
    const entry = entryFor(listener, options);
    const signal = options?.signal;
    if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
    if (isAbsent(listener)) {
      const message = `addEventListener called with ${listener} which has no effect.`;
      warn('AddEventListenerArgumentTypeWarning', message, { target: this, type: name });
    } else if (!signal?.aborted && !find(this, name, listener, entry.capture)) {
      if (signal) entry.abortion = EventEmitter.addAbortListener(signal, () => remove(this, name, entry));
      add(this, name, entry);
    }
  }

  removeEventListener(type, listener, options = undefined) {
    tableOf(this);
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const name = `${type}`;
    if (isAbsent(listener)) return;
    const entry = find(this, name, listener, capturing(options));
    if (entry) remove(this, name, entry);
  }

  dispatchEvent(event) {
    tableOf(this);
    if (arguments.length < 1) throw missingArgs('event');
    if (!isEvent(event)) throw invalidArgType('event', 'Event', event);
    const state = stateOf(event);
    if (state.dispatching) {
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    deliver(this, state.type, event, event);
    return !state.cancelled;
  }
}

asWebInterface(EventTarget);
inspectAs(
  EventTarget,
  () => ({}),
  (target) => target.constructor.name,
);

const capturing = (options) => options === true || !!options?.capture;
const entriesOf = (target, type) => tableOf(target).get(type) ?? NO_LISTENERS;

function entryFor(listener, options) {
  if (options != null && !['boolean', 'object', 'function'].includes(typeof options)) {
    throw invalidArgType('options', 'Object', options);
  }
  return {
    listener,
    capture: capturing(options),
    once: !!options?.once,
    passive: !!options?.passive,
    unstoppable: !!options?.[kUnstoppable],
    wantsValue: !!options?.[kWantsValue],
    removed: false,
    abortion: undefined,
  };
}

function isAbsent(listener) {
  if (listener != null && Object(listener) !== listener) throw invalidArgType('listener', 'EventListener', listener);
  return listener == null;
}

function warn(name, message, properties) {
  process.emitWarning(Object.assign(new Error(message), { name }, properties));
}

function find(target, type, listener, capture) {
  return entriesOf(target, type).find((entry) => entry.listener === listener && entry.capture === capture);
}

function add(target, type, entry) {
  const entries = [...entriesOf(target, type), entry];
  const count = entries.length;
  tableOf(target).set(type, entries);
  if (target[kLimit] > 0 && count > target[kLimit] && !target[kWarned]) {
    target[kWarned] = true;
    const message =
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
      `${require('util').inspect(target, { depth: -1 })}. MaxListeners is ${target[kLimit]}. ` +
      'Use events.setMaxListeners() to increase limit';
    warn('MaxListenersExceededWarning', message, { target, type, count });
  }
  target[kListenersChanged]?.(type, count);
}

function remove(target, type, entry) {
  entry.removed = true;
  entry.abortion?.[Symbol.dispose]();
  const entries = entriesOf(target, type).filter((other) => other !== entry);
  if (entries.length === 0) tableOf(target).delete(type);
  else tableOf(target).set(type, entries);
  target[kListenersChanged]?.(type, entries.length);
}

function reportLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

function invoke(target, listener, argument) {
  try {
    const result = typeof listener === 'function' ? listener.call(target, argument) : listener.handleEvent?.(argument);
    if (typeof result?.then === 'function') result.then(undefined, reportLater);
  } catch (error) {
    reportLater(error);
  }
}

function deliver(target, type, value, givenEvent, afterListener) {
  const entries = entriesOf(target, type);
  const event = givenEvent ?? (entries.every((entry) => entry.wantsValue) ? null : target[kCreateEvent](type, value));
  const state = event ? stateOf(event) : {};
  state.target = target;
  state.dispatching = true;
  for (const entry of entries) {
    if (entry.removed || (state.stoppedImmediately && !entry.unstoppable)) continue;
    if (entry.once) remove(target, type, entry);
    state.inPassiveListener = entry.passive;
    invoke(target, entry.listener, entry.wantsValue ? value : event);
    state.inPassiveListener = false;
    afterListener?.();
  }
  state.dispatching = false;
}

/** Dispatches an event that Gyre made, calling `afterListener`, if given, as each listener returns. */
function dispatchTrusted(target, event, afterListener) {
  stateOf(event).trusted = true;
  deliver(target, event.type, event, event, afterListener);
}

/** Gives `value` to the listeners added with `on`, and the target's `kCreateEvent` for it to the others. */
function dispatchValue(target, type, value, afterListener) {
  deliver(target, type, value, undefined, afterListener);
}

/** Defines an attribute such as `onmessage`. A handler that replaces another keeps its place among the listeners. */
function defineEventHandler(prototype, name, type = name) {
  const slots = new WeakMap();
  Object.defineProperty(prototype, `on${name}`, {
    enumerable: true,
    configurable: true,
    get() {
      tableOf(this);
      return slots.get(this)?.handler ?? null;
    },
    set(handler) {
      if (!slots.has(this)) slots.set(this, { handler: null, entry: undefined });
      const slot = slots.get(this);
      const listening = slot.entry !== undefined && !slot.entry.removed;
      slot.handler = handler;
      if (typeof handler !== 'function') {
        if (listening) remove(this, type, slot.entry);
      } else if (!listening) {
        slot.entry = entryFor((event) => slot.handler.call(this, event));
        add(this, type, slot.entry);
      }
    },
  });
}

/** An EventTarget that also has most methods of an EventEmitter, as MessagePort does. */
class NodeEventTarget extends EventTarget {
  on(type, listener) {
    this.addEventListener(type, listener, { [kWantsValue]: true });
    return this;
  }

  addListener(type, listener) {
    return this.on(type, listener);
  }

  once(type, listener) {
    this.addEventListener(type, listener, { once: true, [kWantsValue]: true });
    return this;
  }

  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  removeListener(type, listener, options) {
    return this.off(type, listener, options);
  }

  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [String(type)]) {
      for (const entry of entriesOf(this, name)) remove(this, name, entry);
    }
    return this;
  }

  emit(type, value) {
    validateString(type, 'type');
    const heard = this.listenerCount(type) > 0;
    dispatchValue(this, type, value);
    return heard;
  }

  eventNames() {
    return [...tableOf(this).keys()];
  }

  listenerCount(type) {
    return entriesOf(this, String(type)).length;
  }

  getMaxListeners() {
    return this[kLimit];
  }

  setMaxListeners(limit) {
    EventEmitter.setMaxListeners(limit, this);
  }

  [kCreateEvent](type, detail) {
    return new CustomEvent(type, { detail });
  }
}

const listenersOf = (target, type) => entriesOf(target, type).map((entry) => entry.listener);

module.exports = {
  EventTarget,
  Event,
  CustomEvent,
  NodeEventTarget,
  kListenersChanged,
  kCreateEvent,
  kUnstoppable,
  isEventTarget,
  listenersOf,
  defineEventHandler,
  dispatchTrusted,
  dispatchValue,
};
