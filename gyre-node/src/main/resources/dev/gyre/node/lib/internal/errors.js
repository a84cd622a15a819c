const inspect = (value, options) => require('internal/util/inspect').inspect(value, options);
const codedClasses = new Map();

// Node's errors pass for their base class, but name their code in toString() and the stack.
function codedClass(Base) {
  let Coded = codedClasses.get(Base);
  if (Coded === undefined) {
    Coded = class extends Base {
      toString() {
        return `${this.name} [${this.code}]: ${this.message}`;
      }
    };
    Object.defineProperty(Coded.prototype, 'constructor', { value: Base });
    codedClasses.set(Base, Coded);
  }
  return Coded;
}

/** The stack begins at the caller of `boundary`, as it does for each maker of errors below. */
function codedError(Base, code, message, properties, boundary = codedError) {
  const error = new (codedClass(Base))(message);
  // The engine writes the stack when it is first read, under the name that the error has then.
  Object.defineProperty(error, 'name', { __proto__: null, value: `${error.name} [${code}]`, configurable: true });
  Error.captureStackTrace(error, boundary);
  void error.stack;
  delete error.name;
  error.code = code;
  return Object.assign(error, properties);
}

const PRIMITIVE_NAMES = ['string', 'function', 'number', 'object', 'boolean', 'bigint', 'symbol', 'Function', 'Object'];

function either(words) {
  return words.length < 3 ? words.join(' or ') : `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

function describeExpected(expected) {
  const types = expected.filter((word) => PRIMITIVE_NAMES.includes(word)).map((word) => word.toLowerCase());
  const classes = expected.filter((word) => !PRIMITIVE_NAMES.includes(word) && /^[A-Z][a-zA-Z0-9]*$/.test(word));
  const phrases = expected.filter((word) => !PRIMITIVE_NAMES.includes(word) && !classes.includes(word));
  if (classes.length > 0 && types.includes('object')) {
    types.splice(types.indexOf('object'), 1);
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one of' : 'of'} type ${either(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${either(classes)}`);
  if (phrases.length > 1) parts.push(`one of ${either(phrases)}`);
  if (phrases.length === 1) parts.push(phrases[0] === phrases[0].toLowerCase() ? phrases[0] : `an ${phrases[0]}`);
  return parts.join(' or ');
}

/** What follows "Received" in Node's messages. */
function describeValue(value) {
  if (value == null) return String(value);
  switch (typeof value) {
    case 'function':
      return `function ${value.name}`;
    case 'object':
      return value.constructor && 'name' in Object(value.constructor)
        ? `an instance of ${value.constructor.name}`
        : inspect(value, { depth: -1 });
    case 'string': {
      const shown = value.length > 28 ? `${value.slice(0, 25)}...` : value;
      return `type string (${shown.includes("'") ? JSON.stringify(shown) : `'${shown}'`})`;
    }
    case 'bigint':
      return `type bigint (${value}n)`;
    default:
      return `type ${typeof value} (${Object.is(value, -0) ? '-0' : String(value)})`;
  }
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

function invalidArgType(name, expected, actual, boundary = invalidArgType) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeValue(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message, undefined, boundary);
}

function invalidArgValue(name, value, reason = 'is invalid', Base = TypeError) {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`;
  return codedError(Base, 'ERR_INVALID_ARG_VALUE', message, undefined, invalidArgValue);
}

function outOfRange(name, range, value, boundary = outOfRange) {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && (value > 2 ** 32 || value < -(2 ** 32));
  const received = isHuge
    ? String(value).replace(/(?<=[^-])(?=(?:.{3})+$)/g, '_') + (typeof value === 'bigint' ? 'n' : '')
    : inspect(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message, undefined, boundary);
}

/** A name may be an array of alternatives. */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  const list = quoted.length < 3 ? quoted.join(' and ') : `${quoted.slice(0, -1).join(', ')}, and ${quoted.at(-1)}`;
  const noun = quoted.length === 1 ? 'argument' : 'arguments';
  return codedError(TypeError, 'ERR_MISSING_ARGS', `The ${list} ${noun} must be specified`, undefined, missingArgs);
}

const invalidThis = (type) =>
  codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`, undefined, invalidThis);

const illegalConstructor = () =>
  codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor', undefined, illegalConstructor);

const notSupported = (feature) =>
  codedError(Error, 'ERR_NOT_SUPPORTED', `${feature} is not supported by Gyre`, undefined, notSupported);

class AbortError extends Error {
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = {
  AbortError,
  codedError,
  describeValue,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
  notSupported,
  outOfRange,
};
