const { codedError } = require('internal/errors');

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\[^]?|[^"\\])*)[^;]*|([^;]*)))?/g;

const trimEnd = (text) => text.replace(/[\t\n\r ]+$/, '');

function syntaxError(part, input, index = -1) {
  const message = `The MIME syntax for a ${part} in "${input}" is invalid${index === -1 ? '' : ` at ${index}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

function token(text, part, input = text) {
  if (text === '' || NOT_TOKEN.test(text)) throw syntaxError(part, input, text.search(NOT_TOKEN));
  return text;
}

class MIMEParams {
  #values = new Map();

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    const key = token(`${name}`, 'parameter name');
    const text = `${value}`;
    if (NOT_QUOTABLE.test(text)) throw syntaxError('parameter value', text, text.search(NOT_QUOTABLE));
    this.#values.set(key, text);
  }

  delete(name) {
    this.#values.delete(name);
  }

  *entries() {
    yield* this.#values;
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    const encode = (value) => (value === '' || NOT_TOKEN.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value);
    return Array.from(this.#values, ([name, value]) => `${name}=${encode(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const text = `${input}`;
    const parts = /^[\t\n\r ]*([^/]*)\/([^;]*)([^]*)$/.exec(text);
    if (parts === null) throw syntaxError('type', text, trimEnd(text.trimStart()).search(NOT_TOKEN));
    this.#type = token(parts[1], 'type', text).toLowerCase();
    this.#subtype = token(trimEnd(parts[2]), 'subtype', text).toLowerCase();
    for (const [, name, quoted, bare] of trimEnd(parts[3]).matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\([^])/g, '$1') ?? (trimEnd(bare ?? '') || undefined);
      const isValid = value !== undefined && name !== '' && !NOT_TOKEN.test(name) && !NOT_QUOTABLE.test(value);
      if (isValid && !this.#params.has(name.toLowerCase())) this.#params.set(name.toLowerCase(), value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = token(`${value}`, 'type').toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = token(`${value}`, 'subtype').toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = `${this.#params}`;
    return params ? `${this.essence};${params}` : this.essence;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
