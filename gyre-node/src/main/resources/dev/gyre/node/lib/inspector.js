const { unsupported } = require('internal/unsupported');

// No inspector is ever listening, which is what the last two say.
module.exports = { ...unsupported('inspector', 'Session open waitForDebugger'), close() {}, url: () => undefined };
