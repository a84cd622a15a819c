// A legacy name for part of node:http.
const { validateHeaderName, validateHeaderValue } = require('internal/http/fields');
const { OutgoingMessage, kHighWaterMark } = require('internal/http/outgoing');
const { kUniqueHeaders, parseUniqueHeadersOption } = require('internal/http/outgoing-headers');

module.exports = {
  OutgoingMessage,
  kHighWaterMark,
  kUniqueHeaders,
  parseUniqueHeadersOption,
  validateHeaderName,
  validateHeaderValue,
};
