// Errors that both ends of an HTTP connection raise.
const { codedError } = require('internal/errors');

function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

function headersSent(verb) {
  return codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** Adds the reason and the offending bytes to what the parser returned. */
function explainParseError(error, packet) {
  error.rawPacket = packet;
  error.message = `Parse Error: ${error.reason}`;
  return error;
}

module.exports = { connectionReset, explainParseError, headersSent };
