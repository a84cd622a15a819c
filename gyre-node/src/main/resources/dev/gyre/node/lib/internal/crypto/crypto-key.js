const { illegalConstructor } = require('internal/errors');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');
const { kKeyObject } = require('internal/crypto/key-object');

const kInternal = Symbol('kInternal');

class CryptoKey {
  #key;
  #algorithm;
  #extractable;
  #usages;

  constructor(token, key, algorithm, extractable, usages) {
    if (token !== kInternal) throw illegalConstructor();
    this.#key = key;
    this.#algorithm = algorithm;
    this.#extractable = Boolean(extractable);
    this.#usages = usages;
  }

  get type() {
    return this.#key.type;
  }

  get extractable() {
    return this.#extractable;
  }

  get algorithm() {
    return this.#algorithm;
  }

  get usages() {
    return [...this.#usages];
  }

  get [kKeyObject]() {
    return #key in this ? this.#key : undefined;
  }
}
asWebInterface(CryptoKey);
inspectAs(CryptoKey, (key) => pick(key, ['type', 'extractable', 'algorithm', 'usages']));

module.exports = { CryptoKey, newCryptoKey: (...parts) => new CryptoKey(kInternal, ...parts) };
