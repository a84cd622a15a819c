// A legacy name for part of node:http.
const { hasInvalidCharacter, isToken } = require('internal/http/fields');
const { HTTPParser, methods } = require('internal/http/parser');
const { spareReaders } = require('internal/http/reader');
const { kIncomingMessage } = require('internal/http/server');
const { isLenient } = require('internal/http/settings');

module.exports = {
  CRLF: '\r\n',
  HTTPParser,
  _checkInvalidHeaderChar: hasInvalidCharacter,
  _checkIsHttpToken: isToken,
  isLenient,
  kIncomingMessage,
  methods,
  parsers: spareReaders,
};
