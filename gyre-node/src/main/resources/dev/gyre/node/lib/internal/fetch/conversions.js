// How Web IDL turns arguments into values, with Node's messages.
const { asWebInterface } = require('internal/web-interface');

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** By tag, so that asking loads no class, and packages' own Blobs and streams count. */
const hasTag = (value, ...tags) => isObject(value) && tags.includes(value[Symbol.toStringTag]);
const isBlob = (value) => hasTag(value, 'Blob', 'File') && typeof value.stream === 'function';

function requireArguments(given, needed, place) {
  if (given >= needed) return;
  const count = `${needed} argument${needed === 1 ? '' : 's'}`;
  throw new TypeError(`${place}: ${count} required, but${given > 0 ? ' only' : ''} ${given} found.`);
}

function toByteString(value) {
  const text = `${value}`;
  const index = text.search(/[\u0100-\uffff]/);
  if (index < 0) return text;
  throw new TypeError(
    `Cannot convert argument to a ByteString because the character at index ${index} ` +
      `has a value of ${text.charCodeAt(index)} which is greater than 255.`,
  );
}

function toDictionary(value, place) {
  if (value == null || isObject(value)) return value ?? {};
  throw new TypeError(`${place}: Expected ${String(value)} to be one of: Null, Undefined, Object.`);
}

function toUrl(text) {
  try {
    return new (require('url').URL)(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

/** Makes a class an iterable interface. `pairsOf(instance)` is asked at each step, so iteration sees changes. */
function iterateAs(Class, pairsOf) {
  const iterator = (pick) =>
    function () {
      let index = 0;
      pairsOf(this);
      const next = () => {
        const pair = pairsOf(this)[index++];
        return { value: pair && pick(pair), done: pair === undefined };
      };
      return Object.create(Iterator.prototype, {
        next: { value: next, writable: true, configurable: true },
        [Symbol.toStringTag]: { value: `${Class.name} Iterator`, configurable: true },
      });
    };
  const entries = iterator((pair) => [...pair]);
  Object.assign(Class.prototype, {
    keys: iterator((pair) => pair[0]),
    values: iterator((pair) => pair[1]),
    entries,
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') {
        throw new TypeError(`Failed to execute 'forEach' on '${Class.name}': parameter 1 is not of type 'Function'.`);
      }
      for (const [name, value] of entries.call(this)) callback.call(thisArg, value, name, this);
    },
  });
  Object.defineProperty(Class.prototype, Symbol.iterator, { value: entries, writable: true, configurable: true });
  asWebInterface(Class);
}

module.exports = { hasTag, isBlob, isObject, iterateAs, requireArguments, toByteString, toDictionary, toUrl };
