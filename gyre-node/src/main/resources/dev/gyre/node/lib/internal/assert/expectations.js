// What a call is expected to throw, and what a string is expected to match.

const { brandOf } = binding('engine.Values');

const errors = () => require('internal/errors');
const failures = () => require('internal/assert/failures');
const inspect = (value, options) => require('internal/util/inspect').inspect(value, options);
const isRegExp = (value) => brandOf(value) === 'RegExp';
const isThenable = (value) =>
  typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function';
const isErrorClass = (fn) => Object.prototype.isPrototypeOf.call(Error, fn) || fn === Error;

/** An outcome is `{ error }`, or undefined if all went well. */
function outcomeOfCall(fn) {
  if (typeof fn !== 'function') throw errors().invalidArgType('fn', 'Function', fn);
  try {
    fn();
  } catch (error) {
    return { error };
  }
  return undefined;
}

async function outcomeOfPromise(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isThenable(promise)) {
    if (promise === source) throw errors().invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${errors().describeValue(promise)}.`;
    throw errors().codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** The diff of two values, in the words of `deepStrictEqual`. */
function describeDifference(actual, expected) {
  return require('internal/assert/messages').describeFailure({ actual, expected, operator: 'deepStrictEqual' });
}

class Comparison {}

function propertiesMismatch(actual, expected) {
  if (typeof actual !== 'object' || actual === null) return describeDifference(actual, expected);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  else if (keys.length === 0) throw errors().invalidArgValue('error', expected, 'may not be an empty object');
  const matchesPattern = (key) =>
    typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key]);
  const isEqual = (a, b) => Object.is(a, b) || require('internal/util/deep-equal').isDeepStrictEqual(a, b);
  if (keys.every((key) => matchesPattern(key) || (key in actual && isEqual(actual[key], expected[key]))))
    return undefined;

  const [shownActual, shownExpected] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) shownActual[key] = actual[key];
    shownExpected[key] = matchesPattern(key) ? actual[key] : expected[key];
  }
  return describeDifference(shownActual, shownExpected);
}

function classMismatch(actual, Class) {
  const lead = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!failures().isError(actual)) return `${lead} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === Class.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${lead} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

const noMatch = (regexp, input) =>
  `The input did not match the regular expression ${inspect(regexp)}. Input:\n\n${inspect(input)}\n`;

/** Why `actual` is not the error that was expected, or undefined if it is. */
function mismatch(actual, expected) {
  if (isRegExp(expected)) return expected.test(String(actual)) ? undefined : noMatch(expected, String(actual));
  if (typeof expected === 'object') return propertiesMismatch(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return classMismatch(actual, expected);
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const subject = expected.name ? `"${expected.name}" validation function` : 'validation function';
  const caught = failures().isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${subject} is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function refuseAmbiguous(message, error) {
  if (error !== message && error?.message !== message) return;
  const subject = error === message ? 'The error' : 'The error message';
  const text = `The "error/message" argument is ambiguous. ${subject} "${message}" is identical to the message.`;
  throw errors().codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', text);
}

function checkFailed(stackStartFn, outcome, args) {
  const isMessageOnly = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = isMessageOnly ? [undefined, args[0]] : args;
  if (expected != null && typeof expected !== 'object' && typeof expected !== 'function') {
    throw errors().invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  const details = { actual: outcome?.error, expected, operator: stackStartFn.name, stackStartFn };
  if (outcome === undefined) {
    const what = details.operator === 'rejects' ? 'rejection' : 'exception';
    const missing = `Missing expected ${what}${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw failures().failure({ ...details, message: missing });
  }
  if (isMessageOnly) refuseAmbiguous(message, outcome.error);
  const reason = expected ? mismatch(outcome.error, expected) : undefined;
  if (reason !== undefined) throw failures().failure({ ...details, message: message || undefined }, reason);
}

function isOfKind(error, expected) {
  if (isRegExp(expected)) return expected.test(String(error));
  if (typeof expected !== 'function') throw errors().invalidArgType('expected', ['Function', 'RegExp'], expected);
  if (expected.prototype !== undefined && error instanceof expected) return true;
  return !isErrorClass(expected) && expected.call({}, error) === true;
}

function checkSucceeded(stackStartFn, outcome, args) {
  if (outcome === undefined) return;
  const [expected, note] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  const actual = outcome.error;
  if (expected && !isOfKind(actual, expected)) throw actual;
  const operator = stackStartFn.name;
  const what = operator === 'doesNotReject' ? 'rejection' : 'exception';
  const message = `Got unwanted ${what}${note ? `: ${note}` : '.'}\nActual message: "${actual?.message}"`;
  throw failures().failure({ actual, expected, message, operator, stackStartFn });
}

function checkMatch(stackStartFn, string, regexp, message) {
  if (!isRegExp(regexp)) throw errors().invalidArgType('regexp', 'RegExp', regexp);
  const operator = stackStartFn.name;
  let reason;
  if (typeof string !== 'string') {
    reason = `The "string" argument must be of type string. Received type ${typeof string} (${inspect(string)})`;
  } else if (regexp.test(string) === (operator === 'match')) {
    return;
  } else {
    reason = noMatch(regexp, string);
    if (operator !== 'match') reason = reason.replace('did not match', 'was expected to not match');
  }
  throw failures().failure(
    { actual: string, expected: regexp, message: message || undefined, operator, stackStartFn },
    reason,
  );
}

module.exports = { checkFailed, checkMatch, checkSucceeded, outcomeOfCall, outcomeOfPromise };
