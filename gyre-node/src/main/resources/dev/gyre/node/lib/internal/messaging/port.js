// MessageChannel and MessagePort.
const { codedError, invalidThis } = require('internal/errors');
const {
  Event,
  NodeEventTarget,
  defineEventHandler,
  dispatchValue,
  kCreateEvent,
  kListenersChanged,
} = require('internal/event-target');
const { Endpoint, afterListener } = require('internal/messaging/endpoint');
const { tracking } = require('internal/scheduling');
const { transferables: endpoints } = require('internal/serialization/marks');
const { cloneError } = require('internal/serialization/parcel');
const { inspectAs } = require('internal/web-interface');

const { listeningStartsPorts } = binding('Profile');

/** The ports that came with the message that is being delivered. */
let arrivingPorts = [];

function endpointOf(port) {
  const endpoint = endpoints.get(port);
  if (endpoint === undefined) throw invalidThis('MessagePort');
  return endpoint;
}

/** The items of an iterable object, or else undefined. */
function itemsOf(value) {
  if (Array.isArray(value)) return [...value];
  const iterator = Object(value) === value && typeof value[Symbol.iterator] === 'function' && value[Symbol.iterator]();
  return typeof iterator?.next === 'function' ? Array.from({ [Symbol.iterator]: () => iterator }) : undefined;
}

function transferListOf(given) {
  const notIterable = (name) =>
    codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  if (given == null) return [];
  if (Object(given) !== given) throw notIterable('transferList');
  const items = itemsOf(given) ?? (given.transfer === undefined ? [] : itemsOf(given.transfer));
  if (items === undefined) throw notIterable('options.transfer');
  return items;
}

function MessagePort() {
  throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
}
Object.setPrototypeOf(MessagePort, NodeEventTarget);
Object.setPrototypeOf(MessagePort.prototype, NodeEventTarget.prototype);

Object.assign(MessagePort.prototype, {
  postMessage(value, transfer) {
    const endpoint = endpointOf(this);
    if (arguments.length === 0) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    }
    const transferList = transferListOf(transfer);
    if (transferList.includes(this)) throw cloneError('Transfer list contains source port');
    endpoint.post(value, transferList);
  },

  start() {
    endpointOf(this).setReceiving(true);
  },

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    endpointOf(this).close();
  },

  ref() {
    endpointOf(this).setReferenced(true);
  },

  unref() {
    endpointOf(this).setReferenced(false);
  },

  hasRef() {
    return endpointOf(this).hasRef();
  },
});

Object.defineProperties(MessagePort.prototype, {
  [kCreateEvent]: {
    value(type, data) {
      if (type === 'close') return new Event(type);
      if (type !== 'message' && type !== 'messageerror') return NodeEventTarget.prototype[kCreateEvent](type, data);
      return require('internal/messaging/event').eventOfMessage(type, data, arrivingPorts);
    },
  },
  // In Node, listening starts a port and makes it keep the loop alive.
  [kListenersChanged]: {
    value(type, count) {
      const endpoint = endpointOf(this);
      const listening = count > 0;
      if (type !== 'message' || !listeningStartsPorts || listening === Boolean(endpoint.listening)) return;
      endpoint.listening = listening;
      endpoint.setReferenced(listening);
      endpoint.setReceiving(listening);
    },
  },
});

defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');
inspectAs(MessagePort, (port) => ({ active: endpoints.get(port)?.isActive, refed: endpoints.get(port)?.hasRef() }));

// In a browser, only start() and assigning onmessage start a port.
if (!listeningStartsPorts) {
  const { set: setHandler } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    set(handler) {
      setHandler.call(this, handler);
      this.start();
    },
  });
}

function openPort(inbox) {
  const port = Reflect.construct(NodeEventTarget, [], MessagePort);
  const deliver = (type, data, ports) => {
    arrivingPorts = ports;
    dispatchValue(port, type, data, afterListener);
    arrivingPorts = [];
    if (type === 'close') onClosed?.();
  };
  endpoints.set(port, new Endpoint(inbox, deliver));
  const onClosed = tracking.track && require('internal/async/hooks').announce('MESSAGEPORT', port);
  return port;
}

function MessageChannel() {
  if (!new.target) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  [this.port1, this.port2] = binding('worker.Ports').pair().map(openPort);
}

module.exports = { MessageChannel, MessagePort, endpointOf, openPort };
