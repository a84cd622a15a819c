const { validateObject } = require('internal/validators');

const MOST_LINES_SHOWN = 10;
const LONGEST_WHOLE_STRING = 512;

function abridged(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MOST_LINES_SHOWN + 1);
  if (lines.length > MOST_LINES_SHOWN) return `${lines.slice(0, MOST_LINES_SHOWN).join('\n')}\n...`;
  return value.length > LONGEST_WHOLE_STRING ? `${value.slice(LONGEST_WHOLE_STRING)}...` : value;
}

class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn, details, diff = 'simple' } = options;
    const { describeFailure, DIFFED_OPERATORS } = require('internal/assert/messages');
    const isWholeMessage = message != null && !DIFFED_OPERATORS.includes(operator);
    super(isWholeMessage ? String(message) : describeFailure({ actual, expected, operator, diff, heading: message }));
    this.generatedMessage = !message;
    // The stack begins with the code, and the name is without it.
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    this.code = 'ERR_ASSERTION';
    if (details) {
      Object.assign(this, { actual: undefined, expected: undefined, operator: undefined });
      details.forEach((detail, i) => {
        for (const key of ['message', 'actual', 'expected', 'operator']) this[`${key} ${i}`] = detail[key];
        this[`stack trace ${i}`] = detail.stack;
      });
    } else {
      Object.assign(this, { actual, expected, operator });
    }
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    void this.stack;
    this.name = 'AssertionError';
    this.diff = diff;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message already shows both values in full. */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridged(actual), expected: abridged(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

module.exports = { AssertionError };
