// The methods of an OutgoingMessage that keep its headers until they are sent.
const { invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validators');
const { headersSent } = require('internal/http/errors');
const { validateHeaderName, validateHeaderValue, validateText } = require('internal/http/fields');

/** Null until a header is set; then a Map from lower-case names to `[name, value]`. */
const kFields = Symbol('kFields');
/** The lower-case names whose several values go on one line. */
const kUniqueHeaders = Symbol('kUniqueHeaders');

const parseUniqueHeadersOption = (names) =>
  Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;

const storedFields = (message) => [...(message[kFields]?.values() ?? [])];

function keyOf(name) {
  validateString(name, 'name');
  return name.toLowerCase();
}

const headerMethods = {
  get headersSent() {
    return Boolean(this._header);
  },

  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[kFields] ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  },

  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    // A Headers object gives each cookie on its own.
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this[kFields]?.get(name.toLowerCase());
    if (field === undefined) return this.setHeader(name, value);
    field[1] = [].concat(field[1], value);
    return this;
  },

  getHeader(name) {
    const key = keyOf(name);
    return this[kFields]?.get(key)?.[1];
  },

  hasHeader(name) {
    const key = keyOf(name);
    return this[kFields]?.has(key) ?? false;
  },

  getHeaderNames() {
    return [...(this[kFields]?.keys() ?? [])];
  },

  getRawHeaderNames() {
    return storedFields(this).map(([name]) => name);
  },

  getHeaders() {
    const headers = Object.create(null);
    this[kFields]?.forEach((field, key) => (headers[key] = field[1]));
    return headers;
  },

  removeHeader(name) {
    const key = keyOf(name);
    if (this._header) throw headersSent('remove');
    // These would otherwise come back as defaults.
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    this[kFields]?.delete(key);
  },

  _renderHeaders() {
    if (this._header) throw headersSent('render');
    return Object.fromEntries(storedFields(this));
  },

  addTrailers(trailers) {
    let text = '';
    for (const [name, given] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, 'Trailer name');
      const values = Array.isArray(given) ? given : [given];
      for (const value of this[kUniqueHeaders]?.has(name.toLowerCase()) ? [values.join('; ')] : values) {
        validateText(value, 'trailer content', name);
        text += `${name}: ${value}\r\n`;
      }
    }
    this._trailer = text;
  },
};

module.exports = { headerMethods, kFields, kUniqueHeaders, parseUniqueHeadersOption };
