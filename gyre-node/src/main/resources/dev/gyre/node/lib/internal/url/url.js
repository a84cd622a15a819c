const parser = require('internal/url/parser');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

const { parse, reparse, serialize, stateMachine } = parser;
const errors = () => require('internal/errors');
const searchParams = () => require('internal/url/search-params');

function invalidUrl(input, base) {
  return errors().codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL', { input, ...(base != null && { base }) });
}

function parseAgainst(input, base) {
  if (base === undefined) return parse(input);
  const baseRecord = parse(`${base}`);
  return baseRecord && parse(input, baseRecord);
}

const hasOpaquePath = (record) => typeof record.path === 'string';
const takesCredentials = (record) => record.host !== null && record.host !== '' && record.scheme !== 'file';

let recordOf;

class URL {
  #record;
  #searchParams;

  static {
    recordOf = (value) => (Object(value) === value && #record in value ? value.#record : undefined);
  }

  constructor(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    const text = `${input}`;
    this.#record = parseAgainst(text, base);
    if (this.#record === null) throw invalidUrl(text, base === undefined ? base : `${base}`);
  }

  static parse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    const record = parseAgainst(`${input}`, base);
    return record && new URL(serialize(record));
  }

  static canParse(input, base = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    return parseAgainst(`${input}`, base) !== null;
  }

  static createObjectURL(blob) {
    return require('internal/blob').createObjectURL(blob);
  }

  static revokeObjectURL(url) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    require('internal/blob').revokeObjectURL(url);
  }

  /** The record with its query up to date. Changed parameters are written out only here, so many appends stay cheap. */
  #current() {
    const query = this.#searchParams && searchParams().takeChanges(this.#searchParams);
    if (query !== undefined) this.#record.query = query || null;
    return this.#record;
  }

  #queryChanged() {
    if (this.#searchParams) searchParams().replaceQuery(this.#searchParams, this.#record.query ?? '');
  }

  toString() {
    return serialize(this.#current());
  }

  get href() {
    return serialize(this.#current());
  }

  set href(value) {
    const record = parse(`${value}`);
    if (record === null) throw invalidUrl(`${value}`);
    this.#record = record;
    this.#queryChanged();
  }

  get origin() {
    return parser.originOf(this.#record);
  }

  get protocol() {
    return `${this.#record.scheme}:`;
  }

  set protocol(value) {
    reparse(this.#record, 'scheme start', `${value}:`);
  }

  get username() {
    return this.#record.username;
  }

  set username(value) {
    if (takesCredentials(this.#record)) stateMachine().setTheUsername(this.#record, `${value}`);
  }

  get password() {
    return this.#record.password;
  }

  set password(value) {
    if (takesCredentials(this.#record)) stateMachine().setThePassword(this.#record, `${value}`);
  }

  get host() {
    return parser.hostOf(this.#record);
  }

  set host(value) {
    if (!hasOpaquePath(this.#record)) reparse(this.#record, 'host', `${value}`);
  }

  get hostname() {
    return parser.hostnameOf(this.#record);
  }

  set hostname(value) {
    if (!hasOpaquePath(this.#record)) reparse(this.#record, 'hostname', `${value}`);
  }

  get port() {
    return `${this.#record.port ?? ''}`;
  }

  set port(value) {
    const text = `${value}`;
    if (text === '') this.#record.port = null;
    else if (takesCredentials(this.#record)) reparse(this.#record, 'port', text);
  }

  get pathname() {
    return parser.pathOf(this.#record);
  }

  set pathname(value) {
    const text = `${value}`;
    if (hasOpaquePath(this.#record)) return;
    this.#record.path = [];
    reparse(this.#record, 'path start', text);
  }

  get search() {
    const { query } = this.#current();
    return query ? `?${query}` : '';
  }

  set search(value) {
    this.#replaceSuffix('query', '?', `${value}`);
    this.#queryChanged();
  }

  get searchParams() {
    if (this.#searchParams === undefined) {
      this.#searchParams = new (searchParams().URLSearchParams)();
      this.#queryChanged();
    }
    return this.#searchParams;
  }

  get hash() {
    return this.#record.fragment ? `#${this.#record.fragment}` : '';
  }

  set hash(value) {
    this.#replaceSuffix('fragment', '#', `${value}`);
  }

  toJSON() {
    return serialize(this.#current());
  }

  #replaceSuffix(part, mark, text) {
    this.#record[part] = text === '' ? null : '';
    if (text !== '') reparse(this.#record, part, text[0] === mark ? text.slice(1) : text);
  }
}

asWebInterface(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');
inspectAs(
  URL,
  (url) => pick(url, SHOWN),
  (url) => `${url.constructor.name} {}`,
);

/** Whether the value is a URL of the standard's kind, be it from a package. A legacy `Url` has `auth` and `path`. */
function isURL(value) {
  return Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);
}

module.exports = { URL, isURL, recordOf, invalidUrl };
