const { lazyProperties } = require('internal/lazy');
const { HINTS, lookup, lookupService } = require('internal/dns/lookup');
const { shared } = require('internal/dns/shared');

module.exports = { lookup, lookupService, ...HINTS, ...shared((refuse) => refuse) };
lazyProperties(module.exports, { promises: () => require('dns/promises') }, { enumerable: true });

for (const name of ['lookup', 'lookupService']) {
  Object.defineProperty(module.exports[name], Symbol.for('nodejs.util.promisify.custom'), {
    configurable: true,
    value: async (...args) => require('dns/promises')[name](...args),
  });
}
