// Nearly every test loads this, and most never fail: what words a failure is under internal/assert.

const { lazyProperties } = require('internal/lazy');

/** The options of an `Assert`. A method detached from one uses the defaults. */
const OPTIONS = Symbol('options');

const failures = () => require('internal/assert/failures');
const expectations = () => require('internal/assert/expectations');

function deep(actual, expected, mode) {
  return Object.is(actual, expected) || require('internal/util/deep-equal').deepEqual(actual, expected, mode);
}

// eslint-disable-next-line eqeqeq -- `==` is what a loose comparison means
const looselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected);

function comparison(name, holds, operator = name) {
  const method = {
    [name](actual, expected, message) {
      if (arguments.length < 2) throw require('internal/errors').missingArgs('actual', 'expected');
      const options = this?.[OPTIONS];
      if (holds(actual, expected, options?.skipPrototype)) return;
      throw failures().failure({ actual, expected, message, operator, stackStartFn: method, diff: options?.diff });
    },
  }[name];
  return method;
}

function truthCheck() {
  return function ok(...args) {
    if (!args[0]) throw failures().falsy(args, ok);
  };
}

const methods = {
  ok: truthCheck(),
  fail(...args) {
    throw failures().explicit(args, methods.fail, this?.[OPTIONS]?.diff);
  },
  equal: comparison('equal', looselyEqual, '=='),
  notEqual: comparison('notEqual', (a, b) => !looselyEqual(a, b), '!='),
  deepEqual: comparison('deepEqual', (a, b) => deep(a, b, { loose: true })),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deep(a, b, { loose: true })),
  deepStrictEqual: comparison('deepStrictEqual', (a, b, skipPrototype) => deep(a, b, { skipPrototype })),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b, skipPrototype) => !deep(a, b, { skipPrototype })),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => deep(a, b, { partial: true })),
  match(string, regexp, message) {
    expectations().checkMatch(methods.match, string, regexp, message);
  },
  doesNotMatch(string, regexp, message) {
    expectations().checkMatch(methods.doesNotMatch, string, regexp, message);
  },
  throws(fn, ...args) {
    expectations().checkFailed(methods.throws, expectations().outcomeOfCall(fn), args);
  },
  async rejects(promiseFn, ...args) {
    expectations().checkFailed(methods.rejects, await expectations().outcomeOfPromise(promiseFn), args);
  },
  doesNotThrow(fn, ...args) {
    expectations().checkSucceeded(methods.doesNotThrow, expectations().outcomeOfCall(fn), args);
  },
  async doesNotReject(fn, ...args) {
    expectations().checkSucceeded(methods.doesNotReject, await expectations().outcomeOfPromise(fn), args);
  },
  ifError(value) {
    if (value != null) throw failures().unwantedError(value, methods.ifError);
  },
};

const strictMethods = {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

const AssertionError = () => require('internal/assert/assertion-error').AssertionError;

function Assert(options) {
  if (!new.target) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw require('internal/errors').codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const { diff = 'simple', strict = true, skipPrototype = false } = options ?? {};
  require('internal/validators').validateOneOf(diff, 'options.diff', ['simple', 'full']);
  Object.defineProperty(this, OPTIONS, { value: { diff, skipPrototype } });
  Object.assign(this, { AssertionError: AssertionError() }, strict ? strictMethods : {});
}
Object.assign(Assert.prototype, methods, { ok: truthCheck() });

const assert = methods.ok;
const strict = truthCheck();
Object.assign(assert, methods, { strict, Assert });
Object.assign(strict, methods, strictMethods, { strict, Assert });
for (const target of [assert, strict]) {
  const CallTracker = () => require('internal/assert/call-tracker').CallTracker;
  lazyProperties(target, { AssertionError, CallTracker }, { enumerable: true });
}

module.exports = assert;
