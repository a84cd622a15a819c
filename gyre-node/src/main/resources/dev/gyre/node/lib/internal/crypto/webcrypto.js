// The global `crypto`.
const { illegalConstructor, missingArgs } = require('internal/errors');
const { asWebInterface } = require('internal/web-interface');

class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    return require('internal/crypto/subtle').subtle;
  }

  getRandomValues(...args) {
    if (args.length === 0) throw missingArgs('array');
    return require('internal/crypto/random').getRandomValues(args[0]);
  }

  randomUUID() {
    return require('internal/crypto/random').randomUUID();
  }
}
asWebInterface(Crypto);

module.exports = { Crypto, crypto: Object.create(Crypto.prototype) };
