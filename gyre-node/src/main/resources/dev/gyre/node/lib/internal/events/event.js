const { invalidThis, missingArgs } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

let isEvent;
/** An event's mutable state, which dispatching needs too. */
let stateOf;

class Event {
  #state;

  static {
    isEvent = (value) => Object(value) === value && #state in value;
    stateOf = (event) => {
      if (!isEvent(event)) throw invalidThis('Event');
      return event.#state;
    };
  }

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    if (options != null && typeof options !== 'function') validateObject(options, 'options');
    this.#state = {
      type: `${type}`,
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      composed: !!options?.composed,
      timeStamp: process.uptime() * 1000,
      target: null,
      trusted: false,
      dispatching: false,
      inPassiveListener: false,
      cancelled: false,
      stopped: false,
      stoppedImmediately: false,
    };
  }

  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw missingArgs('type');
    const state = stateOf(this);
    if (!state.dispatching) Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }

  stopImmediatePropagation() {
    Object.assign(stateOf(this), { stopped: true, stoppedImmediately: true });
  }

  stopPropagation() {
    stateOf(this).stopped = true;
  }

  preventDefault() {
    const state = stateOf(this);
    if (state.cancelable && !state.inPassiveListener) state.cancelled = true;
  }

  composedPath() {
    const { dispatching, target } = stateOf(this);
    return dispatching ? [target] : [];
  }

  get cancelBubble() {
    return stateOf(this).stopped;
  }

  set cancelBubble(value) {
    stateOf(this).stopped ||= !!value;
  }
}

function defineReadOnly(name, read) {
  Object.defineProperty(Event.prototype, name, {
    configurable: true,
    get() {
      return read(stateOf(this));
    },
  });
}

for (const name of ['type', 'target', 'bubbles', 'cancelable', 'composed', 'timeStamp']) {
  defineReadOnly(name, (state) => state[name]);
}
defineReadOnly('srcElement', (state) => state.target);
defineReadOnly('currentTarget', (state) => (state.dispatching ? state.target : null));
defineReadOnly('eventPhase', (state) => (state.dispatching ? PHASES.AT_TARGET : PHASES.NONE));
defineReadOnly('defaultPrevented', (state) => state.cancelled);
defineReadOnly('returnValue', (state) => !state.cancelled);
defineReadOnly('isTrusted', (state) => state.trusted);
for (const [name, value] of Object.entries(PHASES)) Object.defineProperty(Event, name, { value, enumerable: true });

class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (!isEvent(this) || !(#detail in this)) throw invalidThis('CustomEvent');
    return this.#detail;
  }
}

asWebInterface(Event);
asWebInterface(CustomEvent);
inspectAs(
  Event,
  (event) => pick(event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']),
  (event) => event.constructor.name,
);

module.exports = { Event, CustomEvent, isEvent, stateOf };
