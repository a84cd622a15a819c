const { AssertionError } = require('internal/assert/assertion-error');
const { codedError, invalidArgValue } = require('internal/errors');
const { deprecate } = require('internal/util/deprecate');
const { validateUint32 } = require('internal/validators');

class CallTracker {
  #records = new Map();

  calls(fn, expected = 1) {
    if (process._exiting)
      throw codedError(Error, 'ERR_UNAVAILABLE_DURING_EXIT', 'Cannot call function in process exit handler');
    if (typeof fn === 'number') return this.calls(undefined, fn);
    validateUint32(expected, 'expected', 1);
    const record = { calls: [], expected, operator: fn?.name || 'calls', stack: new Error() };
    const tracked = new Proxy(fn ?? (() => {}), {
      __proto__: null,
      apply(target, thisArg, args) {
        record.calls.push(Object.freeze({ thisArg, arguments: Object.freeze(args.slice()) }));
        return Reflect.apply(target, thisArg, args);
      },
    });
    this.#records.set(tracked, record);
    return tracked;
  }

  #recordOf(tracked) {
    if (!this.#records.has(tracked)) throw invalidArgValue('tracked', tracked, 'is not a tracked function');
    return this.#records.get(tracked);
  }

  getCalls(tracked) {
    return Object.freeze(this.#recordOf(tracked).calls.slice());
  }

  reset(tracked) {
    for (const record of tracked === undefined ? this.#records.values() : [this.#recordOf(tracked)]) record.calls = [];
  }

  report() {
    return [...this.#records.values()]
      .filter(({ calls, expected }) => calls.length !== expected)
      .map(({ calls: { length: actual }, expected, operator, stack }) => ({
        message: `Expected the ${operator} function to be executed ${expected} time(s) but was executed ${actual} time(s).`,
        actual,
        expected,
        operator,
        stack,
      }));
  }

  verify() {
    const details = this.report();
    if (details.length === 0) return;
    const message =
      details.length === 1 ? details[0].message : 'Functions were not called the expected number of times';
    throw new AssertionError({ message, details });
  }
}

module.exports = { CallTracker: deprecate(CallTracker, 'assert.CallTracker is deprecated.', 'DEP0173') };
