// What the web's classes have in common, and JavaScript's `class` does not give them.
const kInspect = Symbol.for('nodejs.util.inspect.custom');

/** Makes the members of a class enumerable and tags it with its name, as Web IDL requires. */
function asWebInterface(Class) {
  for (const name of Object.getOwnPropertyNames(Class.prototype)) {
    if (name !== 'constructor') Object.defineProperty(Class.prototype, name, { enumerable: true });
  }
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
}

/** Has `util.inspect` show instances as `Name { ...fieldsOf(instance) }`. */
function inspectAs(Class, fieldsOf, tooDeep = (instance) => instance) {
  const { [kInspect]: value } = {
    [kInspect](depth, options) {
      const fields = fieldsOf(this);
      if (depth < 0) return tooDeep(this);
      const inner = { ...options, depth: options?.depth == null ? null : depth };
      return `${this.constructor.name} ${require('util').inspect(fields, inner)}`;
    },
  };
  Object.defineProperty(Class.prototype, kInspect, { value, writable: true, configurable: true });
}

/** The named properties of an object, for `inspectAs`. */
const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));

/** Private fields do not show through a proxy, where the state of Node's own classes does. */
function behindProxies(value) {
  const { brandOf, proxyParts } = binding('engine.Values');
  while (Object(value) === value && brandOf(value) === 'Proxy') [value] = proxyParts(value);
  return value;
}

module.exports = { kInspect, behindProxies, asWebInterface, inspectAs, pick };
