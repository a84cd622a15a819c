const { illegalConstructor, invalidArgType } = require('internal/errors');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');
const { kKeyObject } = require('internal/crypto/key-object');

const kInternal = Symbol('kInternal');

function copyOf(algorithm) {
  const { hash, publicExponent } = algorithm;
  return {
    ...algorithm,
    ...(hash && { hash: { ...hash } }),
    ...(publicExponent && { publicExponent: publicExponent.slice() }),
  };
}

/** Returns what a CryptoKey really is and allows, whatever has been done to its properties. */
let slotsOf;

class CryptoKey {
  #slots;
  #shownAlgorithm;

  constructor(token, key, algorithm, extractable, usages) {
    if (token !== kInternal) throw illegalConstructor();
    this.#slots = { [kKeyObject]: key, type: key.type, algorithm, extractable: Boolean(extractable), usages };
  }

  static {
    slotsOf = (key, name = 'key') => {
      if (Object(key) !== key || !(#slots in key)) throw invalidArgType(name, 'CryptoKey', key);
      return key.#slots;
    };
  }

  get type() {
    return this.#slots.type;
  }

  get extractable() {
    return this.#slots.extractable;
  }

  get algorithm() {
    return (this.#shownAlgorithm ??= copyOf(this.#slots.algorithm));
  }

  get usages() {
    return [...this.#slots.usages];
  }

  get [kKeyObject]() {
    return #slots in this ? this.#slots[kKeyObject] : undefined;
  }
}
asWebInterface(CryptoKey);
inspectAs(CryptoKey, (key) => pick(key, ['type', 'extractable', 'algorithm', 'usages']));

module.exports = { CryptoKey, newCryptoKey: (...parts) => new CryptoKey(kInternal, ...parts), slotsOf };
