// What the conversions between Java and JavaScript need done on this side.
const host = binding('embed.Host');

const LONGEST_ARRAY = 2 ** 26;
const MOST_CAUSES = 16;
const DEEPEST_FLAT = 32;
const LONGEST_FLAT = 1 << 20;
const { getPrototypeOf } = Reflect;

/** The Java object behind each object, function or error that stands for one. */
const javaObjects = new WeakMap();
const javaExceptions = new WeakMap();
let visits = 0;

function kindOf(value) {
  if (javaObjects.has(value)) return ['java', javaObjects.get(value)];
  if (typeof value !== 'object') return [typeof value, typeof value === 'bigint' ? `${value}` : undefined];
  if (Array.isArray(value)) return value.length > LONGEST_ARRAY ? ['huge'] : ['list', asPlainArray(value)];
  if (typeof value.then === 'function') return ['promise'];
  const prototype = getPrototypeOf(value);
  if (prototype === null || getPrototypeOf(prototype) === null) return ['plain'];
  if (value instanceof Uint8Array || value instanceof ArrayBuffer || value instanceof DataView) return ['bytes', value];
  if (ArrayBuffer.isView(value) || value instanceof Set) return ['list', [...value]];
  if (value instanceof Map) return ['map'];
  if (value instanceof Error) return ['error'];
  return value instanceof Date && !Number.isNaN(value.getTime()) ? ['date', value.getTime()] : ['instance'];
}

/** Java cannot read a proxy, and a getter must run where a time limit can stop it. */
function asPlainArray(array) {
  const copy = [];
  for (let i = 0, { length } = array; i < length; i++) copy[i] = array[i];
  return copy;
}

function classify(value) {
  const [kind, content] = kindOf(value);
  const name = typeof value === 'object' ? getPrototypeOf(value)?.constructor?.name : undefined;
  return [kind, typeof value === 'object' ? `an instance of ${name || 'Object'}` : `a ${typeof value}`, content];
}

/** Adds to `flat` and gives the value's shape, or else undefined if it is not plain data. */
function shapeOf(value, flat, depth) {
  if (value == null || typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    return flat.push(value) <= LONGEST_FLAT ? '.' : undefined;
  }
  const isArray = Array.isArray(value);
  const isPlain = typeof value === 'object' && getPrototypeOf(value) === Object.prototype && !javaObjects.has(value);
  if (depth === DEEPEST_FLAT || !(isArray || isPlain) || visits++ > LONGEST_FLAT) return undefined;
  const keys = isArray ? value : Object.keys(value);
  if (keys.length > LONGEST_FLAT) return undefined;
  let shape = isArray ? '[' : '{';
  for (let i = 0, { length } = keys; i < length; i++) {
    if (!isArray) flat.push(keys[i]);
    const inner = shapeOf(isArray ? value[i] : value[keys[i]], flat, depth + 1);
    if (inner === undefined) return undefined;
    shape += isArray ? inner : `.${inner}`;
  }
  return `${shape})`;
}

/** For PlainData.java. Whatever goes wrong here is left to the slower way, which reads only what Java asks for. */
function flatten(value) {
  const flat = [''];
  visits = 0;
  flat[0] = attempt(() => shapeOf(value, flat, 0));
  return flat[0] === undefined ? undefined : flat;
}

/** Keys and values in turn. */
function entries(value, hasNumberKeys) {
  const flat = [];
  for (const [key, member] of value instanceof Map ? value : Object.entries(value)) {
    flat.push(hasNumberKeys && typeof key === 'string' && `${Number(key)}` === key ? Number(key) : key, member);
  }
  return flat;
}

/** Whatever is thrown must be reported, even if its getters throw too. */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function describeError(error, depth = 0) {
  const text = (key) => attempt(() => (['string', 'number'].includes(typeof error[key]) ? `${error[key]}` : undefined));
  const shown = () => (typeof error === 'string' ? error : require('internal/util/inspect').inspect(error));
  const cause = depth < MOST_CAUSES ? attempt(() => error.cause) : undefined;
  return [
    text('name') ?? 'Error',
    text('message') ?? attempt(shown) ?? 'A value that cannot be shown',
    text('code'),
    text('stack') ?? '',
    cause == null ? undefined : describeError(cause, depth + 1),
    javaExceptions.get(error),
  ];
}

function toError(exception, name, message, code) {
  const error = new Error(message);
  Object.defineProperty(error, 'name', { value: name, writable: true, configurable: true });
  if (code !== undefined) error.code = code;
  javaExceptions.set(error, exception);
  return error;
}

function callerOf(method) {
  return function (...args) {
    return host.invoke(method, args);
  };
}

function withMembers(target, members, convert = (value) => value) {
  for (const [name, member] of Object.entries(members)) {
    const value = convert(member);
    Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
  }
  return target;
}

function standFor(object, standIn) {
  javaObjects.set(standIn, object);
  return standIn;
}

function refuseToRead(className) {
  const message =
    `A ${className} has no form in JavaScript, and can only be passed back to Java. ` +
    'Give the builder a converter() for it, or name it in allowClasses() so that scripts can call its methods.';
  throw require('internal/errors').codedError(TypeError, 'ERR_OPAQUE_JAVA_VALUE', message);
}

/** Without methods it must not pass for an empty object, though `await` and inspection ask any value for a few names. */
function toObject(object, className, methods) {
  const refuse = () => refuseToRead(className);
  const shown = Object.defineProperties({}, { [Symbol.toStringTag]: { value: className } });
  Object.defineProperty(shown, 'toJSON', { value: refuse, configurable: true });
  if (methods !== undefined) return standFor(object, withMembers(shown, methods, callerOf));
  const get = (target, key) => (typeof key === 'symbol' || key === 'then' || key in target ? target[key] : refuse());
  return standFor(object, new Proxy(shown, { get, set: refuse, ownKeys: refuse }));
}

/** Java holds the function until its collector comes, and the function need not hold the result that long. */
function defer() {
  let waiting = Promise.withResolvers();
  function settle(error, value) {
    const { resolve, reject } = waiting;
    waiting = undefined;
    return error === undefined ? resolve(value) : reject(error);
  }
  return [waiting.promise, settle];
}

module.exports = {
  __proto__: null,
  classify,
  defer,
  describeError,
  entries,
  flatten,
  copyOf: (data) => data,
  toError,
  pick: (value, names) => names.map((name) => value[name]),
  raise(error) {
    throw error;
  },
  toBuffer: (memory) => require('buffer').Buffer.from(memory),
  toDate: (millis) => new Date(millis),
  toFunction: (method, object) => standFor(object, callerOf(method)),
  toClass: (constructor, methods, constants) =>
    withMembers(withMembers(callerOf(constructor), constants), methods, callerOf),
  toObject,
};
