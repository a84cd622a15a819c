const { AssertionError } = require('internal/assert/assertion-error');
const { inspect } = require('internal/util/inspect');
const { isNativeError } = require('util/types');

const isError = (value) => isNativeError(value) || value instanceof Error;

/** What to throw: the user's message if that is an error. `generated` is the wording for when there is none. */
function failure(details, generated) {
  if (isError(details.message)) return details.message;
  if (generated === undefined || details.message != null) return new AssertionError(details);
  return Object.assign(new AssertionError({ ...details, message: generated }), { generatedMessage: true });
}

function falsy(args, stackStartFn) {
  const [actual, message] = args;
  let generated = 'No value argument passed to `assert.ok()`';
  if (args.length > 0 && message == null) {
    const call = binding('engine.Values').firstLineOfCall(stackStartFn);
    generated = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  }
  return failure({ actual, expected: true, message, operator: '==', stackStartFn }, generated);
}

let warnedOfArguments = false;

function explicit(args, fail, diff) {
  if (args.length <= 1) return failure({ message: args[0], operator: 'fail', stackStartFn: fail, diff }, 'Failed');
  if (!warnedOfArguments) {
    warnedOfArguments = true;
    const advice = 'Please use assert.strictEqual() instead or only pass a message.';
    process.emitWarning(
      `assert.fail() with more than one argument is deprecated. ${advice}`,
      'DeprecationWarning',
      'DEP0094',
    );
  }
  const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail', stackStartFn = fail] = args;
  return failure({ actual, expected, message, operator, stackStartFn, diff });
}

function unwantedError(value, stackStartFn) {
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const message = `ifError got unwanted exception: ${hasMessage ? value.message || value.constructor?.name : inspect(value)}`;
  const error = new AssertionError({ actual: value, expected: null, message, operator: 'ifError', stackStartFn });
  const framesAt = typeof value.stack === 'string' ? value.stack.indexOf('\n    at') : -1;
  if (framesAt !== -1) {
    // Continue with the frames of the original, from where the two stacks meet.
    const original = value.stack.slice(framesAt + 1).split('\n');
    const lines = error.stack.split('\n');
    const shared = lines.findIndex((line) => original.includes(line));
    error.stack = [...(shared === -1 ? lines : lines.slice(0, shared)), ...original].join('\n');
  }
  return error;
}

module.exports = { explicit, failure, falsy, isError, unwantedError };
