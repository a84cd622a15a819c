// What the command line says about HTTP.
const flags = require('internal/flags');

const maxHeaderSize = Number(flags.value('--max-http-header-size') ?? 16 * 1024);
const insecure = flags.has('--insecure-http-parser');
const usesEnvProxy =
  flags.has('--use-env-proxy') ||
  (binding('Process').variable('NODE_USE_ENV_PROXY') === '1' && !flags.has('--no-use-env-proxy'));
let warned = false;

/** Whether a parser is lenient when its server or request does not say. */
function isLenient() {
  if (insecure && !warned) {
    warned = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return insecure;
}

module.exports = { isLenient, maxHeaderSize, usesEnvProxy };
