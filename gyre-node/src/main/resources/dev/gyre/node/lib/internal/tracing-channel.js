const { Channel, channel } = require('diagnostics_channel');
const { invalidArgType } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

class TracingChannel {
  constructor(source) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null)) {
      throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
    }
    for (const event of EVENTS) {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${event}`) : source[event];
      if (!(value instanceof Channel)) throw invalidArgType(`nameOrChannels.${event}`, ['Channel'], value);
      Object.defineProperty(this, event, { value });
    }
  }

  get hasSubscribers() {
    return EVENTS.some((event) => this[event].hasSubscribers);
  }

  subscribe(handlers) {
    for (const event of EVENTS) if (handlers[event]) this[event].subscribe(handlers[event]);
  }

  unsubscribe(handlers) {
    const outcomes = EVENTS.filter((event) => handlers[event]).map((event) => this[event].unsubscribe(handlers[event]));
    return !outcomes.includes(false);
  }

  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /** The synchronous part of a call, between `start` and `end`. */
  #trace(context, call) {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(fn, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    return this.#trace(context, () => (context.result = Reflect.apply(fn, thisArg, args)));
  }

  tracePromise(fn, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const settled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    const fulfilled = (result) => {
      context.result = result;
      settled();
      return result;
    };
    const rejected = (error) => {
      this.#fail(context, error);
      settled();
      throw error;
    };
    return this.#trace(context, () => Promise.resolve(Reflect.apply(fn, thisArg, args)).then(fulfilled, rejected));
  }

  traceCallback(fn, position = -1, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(fn, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const tracing = this;
    args.splice(position, 1, function (...results) {
      if (results[0]) tracing.#fail(context, results[0]);
      else context.result = results[1];
      return tracing.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, results);
        } finally {
          tracing.asyncEnd.publish(context);
        }
      });
    });
    return this.#trace(context, () => Reflect.apply(fn, thisArg, args));
  }
}

module.exports = { tracingChannel: (nameOrChannels) => new TracingChannel(nameOrChannels) };
