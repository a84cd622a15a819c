const errors = () => require('internal/errors');

function expect(holds, name, expected, value) {
  if (!holds) throw errors().invalidArgType(name, expected, value);
}

function validateNumber(value, name, min, max) {
  expect(typeof value === 'number', name, 'number', value);
  if ((min != null && !(value >= min)) || (max != null && !(value <= max))) {
    const bounds = [min != null && `>= ${min}`, max != null && `<= ${max}`].filter(Boolean);
    throw errors().outOfRange(name, bounds.join(' && '), value);
  }
}

function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  expect(typeof value === 'number', name, 'number', value);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

function validateOneOf(value, name, choices) {
  if (!choices.includes(value)) {
    const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
    throw errors().invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
  }
}

const isObject = (value) => typeof value === 'object' && value !== null;

module.exports = {
  validateAbortSignal: (signal, name) =>
    expect(signal === undefined || (isObject(signal) && 'aborted' in signal), name, 'AbortSignal', signal),
  validateArray: (value, name) => expect(Array.isArray(value), name, 'Array', value),
  validateBoolean: (value, name) => expect(typeof value === 'boolean', name, 'boolean', value),
  validateBuffer: (value, name = 'buffer') =>
    expect(ArrayBuffer.isView(value), name, ['Buffer', 'TypedArray', 'DataView'], value),
  validateFunction: (value, name) => expect(typeof value === 'function', name, 'Function', value),
  validateInt32: (value, name, min = -(2 ** 31), max = 2 ** 31 - 1) => validateInteger(value, name, min, max),
  validateInteger,
  validateNumber,
  validateObject: (value, name) => expect(isObject(value) && !Array.isArray(value), name, 'Object', value),
  validateOneOf,
  validateString: (value, name) => expect(typeof value === 'string', name, 'string', value),
  validateUint32: (value, name, min = 0, max = 2 ** 32 - 1) => validateInteger(value, name, min, max),
};
