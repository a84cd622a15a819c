// What may stand in a header. A line break in one would let a program's user write headers of their own.
const { codedError } = require('internal/errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_FIELD_TEXT = /[^\t -~\x80-\xff]/;

const isToken = (text) => TOKEN.test(text);
const hasInvalidCharacter = (text) => NOT_FIELD_TEXT.test(text);

function validateHeaderName(name, label) {
  if (typeof name !== 'string' || !isToken(name)) {
    const message = `${label || 'Header name'} must be a valid HTTP token ["${String(name)}"]`;
    throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
  }
}

function validateText(text, place, name) {
  if (typeof text !== 'number' && hasInvalidCharacter(text)) {
    const suffix = name === undefined ? '' : ` ["${name}"]`;
    throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}${suffix}`);
  }
}

function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  validateText(value, 'header content', name);
}

/** Whether a header's value has the lower-case `word` as one of its words. */
function mentions(value, word) {
  const text = String(value).toLowerCase();
  return text === word || (text.includes(word) && text.split(/[^\w-]+/).includes(word));
}

function hostHeader(host, port, defaultPort) {
  const isBareIPv6 = !host.startsWith('[') && host.indexOf(':') !== host.lastIndexOf(':');
  return (isBareIPv6 ? `[${host}]` : host) + (Number(port) === defaultPort ? '' : `:${port}`);
}

module.exports = {
  hasInvalidCharacter,
  hostHeader,
  isToken,
  mentions,
  validateHeaderName,
  validateHeaderValue,
  validateText,
};
