const { unsupported } = require('internal/unsupported');

module.exports = { ...unsupported('domain', 'Domain create createDomain'), active: null };
