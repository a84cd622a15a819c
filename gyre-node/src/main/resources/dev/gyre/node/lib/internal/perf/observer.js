const { invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const { find, select } = require('internal/perf/entries');
const { subscriptions } = require('internal/perf/timeline');
const { validateFunction, validateObject } = require('internal/validators');
const { setImmediate } = require('timers');

const ENTRY_TYPES = Object.freeze(['function', 'http', 'mark', 'measure', 'resource']);

class PerformanceObserverEntryList {
  #entries;

  constructor(entries) {
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }

  getEntriesByName(name, type) {
    return select(this.#entries, `${name}`, type ?? undefined);
  }

  getEntriesByType(type) {
    return select(this.#entries, undefined, `${type}`);
  }
}

/** The observers that have entries waiting. One immediate serves them all. */
const due = new Set();

function notifyAll() {
  const notifications = [...due];
  due.clear();
  for (const notify of notifications) notify();
}

class PerformanceObserver {
  #callback;
  #waiting = [];

  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return ENTRY_TYPES;
  }

  #receive = (entry) => {
    this.#waiting.push(entry);
    if (due.size === 0) setImmediate(notifyAll);
    due.add(this.#notify);
  };

  #notify = () => {
    if (this.#waiting.length > 0) this.#callback(new PerformanceObserverEntryList(this.takeRecords()), this);
  };

  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes != null && type != null) {
      throw invalidArgValue(
        'options.entryTypes',
        entryTypes,
        'options.entryTypes can not set with options.type together',
      );
    }
    if (type === undefined && !Array.isArray(entryTypes))
      throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
    subscriptions.set(this.#receive, new Set(entryTypes ?? [...(subscriptions.get(this.#receive) ?? []), type]));
    if (type !== undefined && buffered) find(undefined, type).forEach(this.#receive);
  }

  disconnect() {
    subscriptions.delete(this.#receive);
    this.#waiting = [];
  }

  takeRecords() {
    return this.#waiting.splice(0);
  }
}

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
