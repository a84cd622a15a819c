const { brandOf, namedKeys, proxyParts } = binding('engine.Values');
const { getOwnPropertySymbols, getPrototypeOf, hasOwn, is, keys: enumerableNames } = Object;
const { propertyIsEnumerable, toString: tagOf } = Object.prototype;

const isObject = (value) => typeof value === 'object' && value !== null;
const BOXES = { __proto__: null, String, Number, Boolean, BigInt, Symbol };

function kindOf(value) {
  const brand = brandOf(value);
  if (brand === 'Proxy')
    return Array.isArray(value) ? 'Array' : kindOf(proxyParts(value)[0]) === 'Error' ? 'Error' : 'Object';
  if (brand === 'Object') return value instanceof Error ? 'Error' : brand;
  return brand;
}

function bytesOf(value) {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

function haveSameClass(a, b) {
  if (getPrototypeOf(a) === getPrototypeOf(b)) return true;
  return typeof a.constructor === 'function' && a.constructor === b.constructor && !hasOwn(a, 'constructor');
}

/** One comparison of `a`, the actual value, with `b`, the expected. */
class Comparison {
  #loose;
  #partial;
  #ignoresClasses;
  // The objects now being compared, for meeting a cycle.
  #openA = [];
  #openB = [];

  /** In a `partial` comparison, `a` may have more than `b`. */
  constructor({ loose = false, partial = false, skipPrototype = false }) {
    this.#loose = loose;
    this.#partial = partial;
    this.#ignoresClasses = loose || partial || skipPrototype;
  }

  equal(a, b) {
    if (is(a, b)) return true;
    // eslint-disable-next-line eqeqeq -- `==` is what a loose comparison means
    if (!isObject(a) || !isObject(b)) return this.#loose && !isObject(a) && !isObject(b) && a == b;
    if (!this.#ignoresClasses && !haveSameClass(a, b)) return false;
    const kind = kindOf(a);
    if (kind !== kindOf(b) || tagOf.call(a) !== tagOf.call(b)) return false;

    const [seenA, seenB] = [this.#openA.includes(a), this.#openB.includes(b)];
    if (seenA || seenB) return seenA && seenB;
    this.#openA.push(a);
    this.#openB.push(b);
    const result = this.#sameContents(kind, a, b) && this.#sameProperties(kind, a, b);
    this.#openA.pop();
    this.#openB.pop();
    return result;
  }

  #sameContents(kind, a, b) {
    switch (kind) {
      case 'Array':
        return this.#partial
          ? this.#hasInOrder(Object.values(a), Object.values(b)) && a.length >= b.length
          : this.#sameElements(a, b);
      case 'TypedArray':
        return this.#sameSequence(a, b);
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return this.#sameSequence(bytesOf(a), bytesOf(b));
      case 'Date':
        return is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return this.#sameErrors(a, b);
      case 'Map':
      case 'Set':
        return this.#sameMembers(a, b, kind === 'Map');
      case 'WeakMap':
      case 'WeakSet':
      case 'Promise':
        return false;
      default:
        if (kind in BOXES) return is(BOXES[kind].prototype.valueOf.call(a), BOXES[kind].prototype.valueOf.call(b));
        return this.#sameHiddenState(a, b);
    }
  }

  /** Node's own classes keep what matters in private fields. */
  #sameHiddenState(a, b) {
    const tag = b[Symbol.toStringTag];
    if (tag === 'URL') return a.href === b.href;
    if (tag !== 'KeyObject' && tag !== 'CryptoKey') return true;
    const { isCryptoKey, isKeyObject } = require('util/types');
    if (isKeyObject(a) && isKeyObject(b)) return a.equals(b);
    if (!isCryptoKey(a) || !isCryptoKey(b)) return true;
    const partsOf = (key) => [key.algorithm, key.extractable, key.usages, require('crypto').KeyObject.from(key)];
    return this.equal(partsOf(a), partsOf(b));
  }

  #sameElements(a, b) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      // Only the filled places of a sparse array, which may be billions long.
      if (a[i] === undefined && !hasOwn(a, i)) return this.#sameKeys(a, b, enumerableNames(a), enumerableNames(b));
      if (!this.equal(a[i], b[i]) || (b[i] === undefined && !hasOwn(b, i))) return false;
    }
    return true;
  }

  #sameSequence(a, b) {
    // Equal bytes settle it at native speed, except that a loose comparison fails on NaN.
    if (!this.#loose && a.length === b.length && binding('buffer.Scan').compare(a, b) === 0) return true;
    if (this.#partial) return this.#hasInOrder(a, b);
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (this.#loose ? a[i] !== b[i] : !is(a[i], b[i])) return false;
    return true;
  }

  #hasInOrder(whole, part) {
    let matched = 0;
    for (let i = 0; i < whole.length && matched < part.length; i++) if (this.equal(whole[i], part[matched])) matched++;
    return matched === part.length;
  }

  #sameErrors(a, b) {
    const isLeftOpen = (key) => this.#partial && (b[key] === undefined || (key === 'message' && b[key] === ''));
    if (!['message', 'name', 'cause', 'errors'].every((key) => isLeftOpen(key) || this.equal(a[key], b[key])))
      return false;
    return hasOwn(a, 'cause') === hasOwn(b, 'cause') || (this.#partial && !hasOwn(b, 'cause'));
  }

  /** Pairs each member of `b` with a different one of `a`: by identity where possible, else by search. */
  #sameMembers(a, b, isMap) {
    if (this.#partial ? a.size < b.size : a.size !== b.size) return false;
    const paired = new Set();
    const unpaired = [];
    for (const [key, value] of b.entries()) {
      if (a.has(key) && (!isMap || this.equal(a.get(key), value)) && !(this.#partial && isObject(key))) paired.add(key);
      else if (this.#loose || isObject(key)) unpaired.push([key, value]);
      else return false;
    }
    if (unpaired.length === 0) return true;
    const candidates = [...a.entries()].filter(([key]) => !paired.has(key));
    return unpaired.every(([key, value]) => {
      const at = candidates.findIndex((entry) => this.equal(entry[0], key) && (!isMap || this.equal(entry[1], value)));
      return at !== -1 && candidates.splice(at, 1);
    });
  }

  #keysOf(kind, value) {
    const isIndexed = (kind === 'Array' || kind === 'TypedArray') && brandOf(value) !== 'Proxy';
    const isCompared = (key) => !(this.#loose && typeof key === 'symbol') && propertyIsEnumerable.call(value, key);
    if (isIndexed) return namedKeys(value).filter(isCompared);
    const names =
      kind === 'Array' ? enumerableNames(value).filter((name) => `${name >>> 0}` !== name) : enumerableNames(value);
    return names.concat(getOwnPropertySymbols(value).filter(isCompared));
  }

  #sameProperties(kind, a, b) {
    return this.#sameKeys(a, b, this.#keysOf(kind, a), this.#keysOf(kind, b));
  }

  #sameKeys(a, b, keysA, keysB) {
    if (!this.#partial && keysA.length !== keysB.length) return false;
    for (let i = 0; i < keysB.length; i++) {
      const key = keysB[i];
      if (!propertyIsEnumerable.call(a, key) || !this.equal(a[key], b[key])) return false;
    }
    return true;
  }
}

const deepEqual = (actual, expected, mode) => new Comparison(mode).equal(actual, expected);

function isDeepStrictEqual(a, b, skipPrototype) {
  return deepEqual(a, b, { skipPrototype: Boolean(skipPrototype) });
}

module.exports = { deepEqual, isDeepStrictEqual };
