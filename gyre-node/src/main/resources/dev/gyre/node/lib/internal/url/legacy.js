// `url.parse` and `url.format`, which follow no standard.
const { warnOnce, warnOutsidePackages } = require('internal/deprecation');
const { invalidArgType } = require('internal/errors');
const parser = require('internal/url/parser');
const { validateObject, validateString } = require('internal/validators');
const querystring = require('querystring');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const standard = () => require('internal/url/url');

/** Whether URLs of this protocol always have `//` before their host. */
const isSlashed = (protocol) => /^(?:https?|ftp|gopher|file|wss?):?$/.test(protocol);
const percent = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
const isBlank = (character) => character <= ' ' || character === '\xa0' || character === '\ufeff';

function Url() {
  for (const field of FIELDS) this[field] = null;
}

/** Trims the text, and turns backslashes before the query into slashes. */
function tidy(text) {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text[start])) start++;
  while (end > start && isBlank(text[end - 1])) end--;
  return text.slice(start, end).replace(/^[^?#]*/, (front) => front.replaceAll('\\', '/'));
}

function normalHostname(hostname, isIpv6, input) {
  if (hostname === '' || hostname.length > 255) return '';
  const ascii = isIpv6 ? hostname.toLowerCase() : parser.domainToAscii(hostname.toLowerCase());
  const forbidden = isIpv6 ? /[\0\t\n\r #%/<>?@\\^|]/ : /[\0\t\n\r #%/:<>?@[\\\]^|]/;
  if (!ascii || forbidden.test(ascii)) throw standard().invalidUrl(input);
  return ascii;
}

/** Fills in the credentials, host and port from the start of `text`, and gives what follows them. */
function readAuthority(url, text, input) {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));

  const [, host, stray] = /^([^ "%';<>\\^`{|}]*)(.*)$/s.exec(authority.slice(at + 1));
  let rest = stray + text.slice(end);
  const portAt = host.search(/:\d*$|$/);
  url.port = host.slice(portAt + 1) || null;
  let hostname = host.slice(0, portAt);
  const isIpv6 = hostname.startsWith('[') && hostname.endsWith(']');
  const colon = isIpv6 ? -1 : hostname.indexOf(':');
  if (colon >= 0) {
    warnOnce('DEP0170', `The URL ${input} is invalid. Future versions of Node.js will throw an error.`);
    rest = `/${hostname.slice(colon)}${rest}`;
    hostname = hostname.slice(0, colon);
  }
  hostname = normalHostname(hostname, isIpv6, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isIpv6 ? hostname.slice(1, -1) : hostname;
  return isIpv6 && rest[0] !== '/' ? `/${rest}` : rest;
}

function readPath(url, text, parseQuery) {
  const [, pathname, search = null, hash = null] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text);
  url.hash = hash;
  url.search = search;
  url.query = parseQuery ? querystring.parse(search?.slice(1)) : search && search.slice(1);
  url.pathname = pathname || (isSlashed(url.protocol) && url.hostname ? '/' : null);
  if (url.pathname || search) url.path = `${url.pathname ?? ''}${search ?? ''}`;
}

Url.prototype.parse = function parse(input, parseQuery, slashesDenoteHost) {
  validateString(input, 'url');
  let rest = tidy(input);
  if (!slashesDenoteHost && /^\/\/?(?!\/)[^?\s#@]*(?:\?[^\s#]*)?$/.test(rest)) {
    readPath(this, rest, parseQuery);
    this.href = rest;
    return this;
  }

  const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0] ?? '';
  if (protocol) this.protocol = protocol.toLowerCase();
  rest = rest.slice(protocol.length);
  if (this.protocol !== 'javascript:') {
    if (rest.startsWith('//') && (slashesDenoteHost || protocol || /^\/\/[^@/]+@[^@/]/.test(rest))) {
      this.slashes = true;
      rest = rest.slice(2);
    }
    if (this.slashes || (protocol && !isSlashed(protocol))) rest = readAuthority(this, rest, input);
    rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percent);
  }
  readPath(this, rest, parseQuery);
  this.href = this.format();
  return this;
};

function authorityOf({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const credentials = auth ? `${querystring.escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  const needsBrackets = hostname.includes(':') && !/^\[.*\]$/.test(hostname);
  return `${credentials}${needsBrackets ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}`;
}

const prefixed = (mark, text) => (!text || text[0] === mark ? text || '' : mark + text);

Url.prototype.format = function format() {
  const protocol = !this.protocol || this.protocol.endsWith(':') ? this.protocol || '' : `${this.protocol}:`;
  const query = typeof this.query === 'object' ? querystring.stringify(this.query) : '';
  const search = prefixed('?', this.search || (query && `?${query}`)).replaceAll('#', '%23');
  let authority = authorityOf(this);
  let pathname = (this.pathname || '').replace(/[#?]/g, percent);
  if (this.slashes || (authority && isSlashed(protocol))) {
    authority = `//${authority}`;
    pathname = prefixed('/', pathname);
  } else if (protocol === 'file:') {
    authority = '//';
  }
  return `${protocol}${authority}${pathname}${search}${prefixed('#', this.hash)}`;
};

Url.prototype.resolveObject = function resolveObject(reference) {
  const parsed = typeof reference === 'string' ? toUrl(reference, false, true) : reference;
  const result = require('internal/url/legacy-resolve').resolveInto(Object.assign(new Url(), this), parsed, isSlashed);
  result.href = result.format();
  return result;
};

Url.prototype.resolve = function resolve(reference) {
  return this.resolveObject(toUrl(reference, false, true)).format();
};

function toUrl(input, parseQuery, slashesDenoteHost) {
  return input instanceof Url ? input : new Url().parse(input, parseQuery, slashesDenoteHost);
}

function parse(input, parseQuery, slashesDenoteHost) {
  warnOutsidePackages(
    'DEP0169',
    '`url.parse()` behavior is not standardized and prone to errors that have security implications. ' +
      'Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.',
  );
  return toUrl(input, parseQuery, slashesDenoteHost);
}

function formatStandard(url, options) {
  if (!options) return url.href;
  validateObject(options, 'options');
  const record = parser.parse(url.href);
  if (!(options.auth ?? true)) Object.assign(record, { username: '', password: '' });
  if (!(options.search ?? true)) record.query = null;
  if (!(options.fragment ?? true)) record.fragment = null;
  if (options.unicode && typeof record.host === 'string') record.host = parser.domainToUnicode(record.host);
  return parser.serialize(record);
}

function format(url, options) {
  if (typeof url === 'string') return toUrl(url).format();
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  return url instanceof standard().URL ? formatStandard(url, options) : Url.prototype.format.call(url);
}

function resolve(base, reference) {
  return toUrl(base, false, true).resolve(reference);
}

function resolveObject(base, reference) {
  return base ? toUrl(base, false, true).resolveObject(reference) : reference;
}

module.exports = { Url, parse, resolve, resolveObject, format };
