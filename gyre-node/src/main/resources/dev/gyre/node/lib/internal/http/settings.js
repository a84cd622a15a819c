// What the command line says about HTTP.
const flags = require('internal/flags');

const maxHeaderSize = Number(flags.value('--max-http-header-size') ?? 16 * 1024);
const insecure = flags.has('--insecure-http-parser');
let warned = false;

/** Whether a parser is lenient when its server or request does not say. */
function isLenient() {
  if (insecure && !warned) {
    warned = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return insecure;
}

module.exports = { isLenient, maxHeaderSize };
