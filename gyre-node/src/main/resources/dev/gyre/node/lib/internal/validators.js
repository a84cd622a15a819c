const errors = () => require('internal/errors');

function typeCheck(expected, holds, usualName) {
  return function validate(value, name = usualName) {
    if (!holds(value)) throw errors().invalidArgType(name, expected, value, validate);
  };
}

function rangeCheck(isWhole, usualMin, usualMax) {
  return function validate(value, name, min = usualMin, max = usualMax) {
    if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value, validate);
    if (isWhole && !Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value, validate);
    if ((min != null && !(value >= min)) || (max != null && !(value <= max))) {
      const bounds = [min != null && `>= ${min}`, max != null && `<= ${max}`].filter(Boolean);
      throw errors().outOfRange(name, bounds.join(' && '), value, validate);
    }
  };
}

function validateOneOf(value, name, choices) {
  if (!choices.includes(value)) {
    const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
    throw errors().invalidArgValue(name, value, `must be one of: ${shown.join(', ')}`);
  }
}

const isObject = (value) => typeof value === 'object' && value !== null;

module.exports = {
  validateAbortSignal: typeCheck(
    'AbortSignal',
    (value) => value === undefined || (isObject(value) && 'aborted' in value),
  ),
  validateArray: typeCheck('Array', Array.isArray),
  validateBoolean: typeCheck('boolean', (value) => typeof value === 'boolean'),
  validateBuffer: typeCheck(['Buffer', 'TypedArray', 'DataView'], ArrayBuffer.isView, 'buffer'),
  validateFunction: typeCheck('Function', (value) => typeof value === 'function'),
  validateInt32: rangeCheck(true, -(2 ** 31), 2 ** 31 - 1),
  validateInteger: rangeCheck(true, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  validateNumber: rangeCheck(false),
  validateObject: typeCheck('Object', (value) => isObject(value) && !Array.isArray(value)),
  validateOneOf,
  validateString: typeCheck('string', (value) => typeof value === 'string'),
  validateUint32: rangeCheck(true, 0, 2 ** 32 - 1),
};
