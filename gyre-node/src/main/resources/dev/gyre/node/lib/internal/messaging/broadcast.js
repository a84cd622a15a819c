const { DOMException } = require('internal/dom-exception');
const { invalidThis, missingArgs } = require('internal/errors');
const { EventTarget, defineEventHandler, dispatchTrusted } = require('internal/event-target');
const { Endpoint, afterListener } = require('internal/messaging/endpoint');
const { eventOfMessage } = require('internal/messaging/event');
const { asWebInterface, inspectAs } = require('internal/web-interface');

const states = new WeakMap();

function stateOf(channel) {
  if (!states.has(channel)) throw invalidThis('BroadcastChannel');
  return states.get(channel);
}

class BroadcastChannel extends EventTarget {
  constructor(name) {
    if (arguments.length === 0) throw missingArgs('name');
    super();
    const text = `${name}`;
    const endpoint = new Endpoint(binding('worker.Ports').subscribe(text), (type, data) => {
      if (type !== 'close') dispatchTrusted(this, eventOfMessage(type, data, []), afterListener);
    });
    states.set(this, { name: text, endpoint });
    endpoint.setReceiving(true);
    endpoint.setReferenced(binding('Profile').broadcastChannelsHoldTheLoop);
  }

  get name() {
    return stateOf(this).name;
  }

  postMessage(message) {
    const { endpoint } = stateOf(this);
    if (arguments.length === 0) throw missingArgs('message');
    if (!endpoint.isOpen) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    endpoint.post(message, []);
  }

  close() {
    stateOf(this).endpoint.close();
  }

  ref() {
    stateOf(this).endpoint.setReferenced(true);
    return this;
  }

  unref() {
    stateOf(this).endpoint.setReferenced(false);
    return this;
  }
}
asWebInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');
inspectAs(BroadcastChannel, (channel) => ({ name: channel.name, active: stateOf(channel).endpoint.isOpen }));

module.exports = { BroadcastChannel, broadcastEndpointOf: (value) => states.get(value)?.endpoint };
