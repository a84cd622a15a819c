const { unsupported } = require('internal/unsupported');

module.exports = { ...unsupported('trace_events', 'createTracing'), getEnabledCategories: () => undefined };
