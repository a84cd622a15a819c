const { invalidArgType } = require('internal/errors');
const { lazyProperties } = require('internal/lazy');
const { validateFunction } = require('internal/validators');

const channels = new Map();

/** What a subscriber throws must not reach the publisher. */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

class Channel {
  // Replaced and never changed, so that a subscriber may unsubscribe while a message goes round.
  #subscribers = [];
  #stores = new Map();

  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  subscribe(subscription) {
    validateFunction(subscription, 'subscription');
    this.#subscribers = [...this.#subscribers, subscription];
  }

  unsubscribe(subscription) {
    const index = this.#subscribers.indexOf(subscription);
    if (index !== -1) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index !== -1;
  }

  bindStore(store, transform) {
    this.#stores.set(store, transform);
  }

  unbindStore(store) {
    return this.#stores.delete(store);
  }

  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  runStores(message, fn, thisArg, ...args) {
    const stores = [...this.#stores];
    const enterNext = () => {
      if (stores.length === 0) {
        this.publish(message);
        return Reflect.apply(fn, thisArg, args);
      }
      const [store, transform] = stores.pop();
      let value;
      try {
        value = transform ? transform(message) : message;
      } catch (error) {
        throwLater(error);
        return enterNext();
      }
      return store.run(value, enterNext);
    };
    return enterNext();
  }
}

function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  return channels.get(name) ?? new Channel(name);
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscription) => channel(name).subscribe(subscription),
  unsubscribe: (name, subscription) => channel(name).unsubscribe(subscription),
};
lazyProperties(
  module.exports,
  { tracingChannel: () => require('internal/tracing-channel').tracingChannel },
  { enumerable: true },
);
require('internal/console/hooks').publish = (method, args) => channels.get(`console.${method}`)?.publish(args);
