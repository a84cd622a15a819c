const { brandOf, namedKeys } = binding('engine.Values');
const { getOwnPropertyDescriptor, getOwnPropertySymbols, getPrototypeOf, hasOwn, keys: enumerableNames } = Object;
const { ownKeys } = Reflect;
const { propertyIsEnumerable } = Object.prototype;

const LANGUAGE_CLASS =
  /^(Object|Function|\w*Array|\w*ArrayBuffer|(Aggregate|Eval|Range|Reference|Syntax|Type|URI)?Error|Number|Boolean|String|Symbol|BigInt|Date|Promise|RegExp|DataView|(Weak)?(Map|Set)|WeakRef|FinalizationRegistry|Proxy|Iterator)$/;

/** Whether a prototype is one of the language's own, in any realm. */
function isLanguagePrototype(prototype) {
  const constructor = getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return (
    typeof constructor === 'function' && constructor.name !== 'TypedArray' && LANGUAGE_CLASS.test(constructor.name)
  );
}

/** The name of the nearest constructor that the value is an instance of. */
function nearestClassName(value) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const constructor = getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (typeof constructor !== 'function' || constructor.name === '') continue;
    try {
      if (value instanceof constructor) return String(constructor.name);
    } catch {}
  }
  return undefined;
}

/** An object under inspection, with the names by which it is introduced. */
class Subject {
  /** `className` is null for an object without a prototype. */
  constructor(value, describePrototype) {
    this.value = value;
    this.brand = brandOf(value);
    this.className = nearestClassName(value) ?? this.#classless(describePrototype);
  }

  #classless(describePrototype) {
    const prototype = getPrototypeOf(this.value);
    if (prototype === null) return null;
    return `${this.brand} <${describePrototype(prototype)}>`;
  }

  /** Finds the `Symbol.toStringTag`, unless it is going to be listed as a property. */
  readTag(showHidden) {
    let tag;
    try {
      tag = this.value[Symbol.toStringTag];
    } catch {}
    const isListed = () =>
      showHidden ? hasOwn(this.value, Symbol.toStringTag) : propertyIsEnumerable.call(this.value, Symbol.toStringTag);
    this.tag = typeof tag === 'string' && !isListed() ? tag : '';
  }

  /** Such as `Map(2)`, `Foo [Bar]` or `[Object: null prototype]`. */
  title(fallback, size = '') {
    const { className, tag } = this;
    if (className === null) return `[${fallback}${size}: null prototype]${tag && tag !== fallback ? ` [${tag}]` : ''}`;
    // A tag that is one of the words of the class's name adds nothing.
    const at = className.indexOf(tag);
    const next = className[at + tag.length] ?? '';
    const isRedundant = tag === '' || (at !== -1 && (next === '' || next !== next.toLowerCase()));
    return `${className}${size}${isRedundant ? '' : ` [${tag}]`}`;
  }

  /** What follows the name of a function or boxed primitive. */
  get tagSuffix() {
    return this.tag !== '' && this.tag !== this.className ? ` [${this.tag}]` : '';
  }

  /** The elements of an `isIndexed` value are shown apart. */
  keys(showHidden, isIndexed) {
    const { value, brand } = this;
    const all = isIndexed ? namedKeys(value) : showHidden ? ownKeys(value) : getOwnPropertySymbols(value);
    if (showHidden) return all;
    const visible = all.filter((key) => propertyIsEnumerable.call(value, key));
    if (isIndexed) return visible;
    // Asking whether an export is enumerable throws until its module has run.
    return (brand === 'Module' ? Object.getOwnPropertyNames(value) : enumerableNames(value)).concat(visible);
  }

  /** The keys and descriptors of what `showHidden` shows of the user's own prototypes: all but methods. */
  inheritedProperties() {
    const found = new Map();
    let holder = getPrototypeOf(this.value);
    for (let level = 0; level < 3 && holder !== null && !isLanguagePrototype(holder); level++) {
      for (const key of ownKeys(holder)) {
        if (key === 'constructor' || hasOwn(this.value, key) || found.has(key)) continue;
        found.set(key, getOwnPropertyDescriptor(holder, key));
      }
      holder = getPrototypeOf(holder);
    }
    return [...found].filter(([, descriptor]) => typeof descriptor.value !== 'function');
  }
}

module.exports = { Subject, isLanguagePrototype, nearestClassName };
