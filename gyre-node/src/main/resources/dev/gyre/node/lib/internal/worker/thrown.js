// What a worker threw, for its parent. Unlike a plain clone it keeps an error's own properties, such as `code`.
const CLASSES = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

const DEEPEST_CAUSE = 10;

function propertiesOf(error, depth) {
  const properties = [];
  for (const name of new Set(['name', 'message', ...Object.getOwnPropertyNames(error), 'code'])) {
    try {
      const enumerable = Object.prototype.propertyIsEnumerable.call(error, name);
      if (name in error) properties.push([name, describeThrown(error[name], depth + 1), enumerable]);
    } catch {
      // Its getter threw.
    }
  }
  return properties;
}

function describeThrown(thrown, depth = 0) {
  if (thrown instanceof Error && depth < DEEPEST_CAUSE) {
    const className = Object.keys(CLASSES).findLast((name) => thrown instanceof CLASSES[name]);
    return { className, properties: propertiesOf(thrown, depth) };
  }
  try {
    return { value: require('internal/serialization').structuredClone(thrown) };
  } catch {
    return { value: require('util').inspect(thrown) };
  }
}

function rebuildThrown({ className, properties, value }) {
  if (className === undefined) return value;
  const error = new CLASSES[className]();
  delete error.stack;
  for (const [name, described, enumerable] of properties) {
    Object.defineProperty(error, name, {
      value: rebuildThrown(described),
      enumerable,
      writable: true,
      configurable: true,
    });
  }
  return error;
}

module.exports = { describeThrown, rebuildThrown };
