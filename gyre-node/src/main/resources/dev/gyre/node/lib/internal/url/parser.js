// Text to URL records and back. whatwg-url is the parser, but it is slow to load and to run, so a URL that
// is plainly in its normal form already never reaches it.
const { untimedAtFirst } = require('internal/first-call');

const DEFAULT_PORTS = { __proto__: null, http: 80, https: 443, ws: 80, wss: 443, ftp: 21, file: null };

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
// A last label that starts with a letter cannot be taken for a number.
const PLAIN_HOST = new RegExp(`^(?:(?:[a-z\\d_-]+\\.)*[a-z][a-z\\d_-]*|${OCTET}(?:\\.${OCTET}){3})$`);
const PLAIN_URL =
  /^(?:(https?|wss?|file):\/\/([a-z\d_.-]*)(?::(\d{1,5}))?)?(\/[\w/.~!$&'()*+,;=:@%-]*)?(?:\?([!$-&(-;=?-~]*))?(?:#([!#-;=?-_a-~]*))?$/;
const NEEDS_TIDYING = /\/(?:\.|%2e){1,2}(?:\/|$)|^\/[a-z]:/i;

function library(name, file, replacements) {
  return require('internal/libraries').loadLibrary(name, file, replacements);
}

const idna = () => library('tr46', 'index.js', { 'punycode/': () => require('internal/url/punycode') });

/** Null if the domain is invalid. The tables of international names are large, and loaded only for such a name. */
function domainToAscii(domain, options = { checkBidi: true, checkJoiners: true }) {
  return /[^\0-\x7f]|xn--/i.test(domain) ? idna().toASCII(domain, options) : domain.toLowerCase();
}

const domainToUnicode = (domain) => (domain.includes('xn--') ? idna().toUnicode(domain).domain : domain);

let loadedMachine;

function stateMachine() {
  const { Buffer } = require('buffer');
  return (loadedMachine ??= library('whatwg-url', 'lib/url-state-machine.js', {
    tr46: () => ({ toASCII: domainToAscii }),
    'lib/encoding.js': () => ({
      utf8Encode: (text) =>
        text.length === 1 && text < '\x80' ? Uint8Array.of(text.charCodeAt(0)) : Buffer.from(text),
      utf8DecodeWithoutBOM: (bytes) => Buffer.prototype.toString.call(bytes),
    }),
  }));
}

function parsePlain(text, base) {
  const [, scheme, host, digits, path, query = null, fragment = null] = PLAIN_URL.exec(text) ?? [];
  if (path !== undefined && NEEDS_TIDYING.test(path)) return undefined;
  const rest = { path: path === undefined ? [''] : path.slice(1).split('/'), query, fragment };
  if (scheme === undefined) {
    const replacesPath = path !== undefined && path[1] !== '/' && DEFAULT_PORTS[base?.scheme] != null;
    return replacesPath ? { ...base, ...rest } : undefined;
  }
  const isPlainHost = scheme === 'file' ? host === '' && digits === undefined : PLAIN_HOST.test(host);
  if (!isPlainHost || host.includes('xn--') || digits > 65535) return undefined;
  const port = digits === undefined || +digits === DEFAULT_PORTS[scheme] ? null : +digits;
  return { scheme, username: '', password: '', host, port, ...rest };
}

const tail = () => require('internal/url/tail');
const isSpecial = (scheme) => DEFAULT_PORTS[scheme] !== undefined;
const withoutBreaks = (text) => text.toWellFormed().replace(/[\t\n\r]/g, '');

function splitAt(text, mark) {
  const at = text.indexOf(mark);
  return at < 0 ? [text, null] : [text.slice(0, at), text.slice(at + 1)];
}

/** Splits a URL that has no query or fragment where only its path can follow. The second part is null if nowhere. */
function splitAtPath(text) {
  const [start, scheme, slashes] = /^(?:([a-z][a-z\d+.-]*):)?([/\\]*)/i.exec(text);
  const rest = text.slice(start.length);
  if (scheme === undefined) {
    if (/^\/?$/.test(slashes) && /^[^][^:|]/.test(rest)) return [slashes || './', rest];
  } else if (!isSpecial(scheme.toLowerCase()) && slashes[0] !== '/') {
    return [`${scheme}:`, slashes + rest];
  }
  const [first, later] = splitAt(rest, '/');
  return later === null ? [text, null] : [`${start}${first}/`, later];
}

function parseAny(text, base) {
  const trimmed = withoutBreaks(text).replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$/g, '');
  const [beforeFragment, fragment] = splitAt(trimmed, '#');
  const [beforeQuery, query] = splitAt(beforeFragment, '?');
  const [head, path] = splitAtPath(beforeQuery);
  const marks = `${query === null ? '' : '?'}${fragment === null ? '' : '#'}`;
  const record = stateMachine().basicURLParse(head + marks, { baseURL: base });
  if (record === null) return null;
  if (path !== null && typeof record.path === 'string') {
    record.path = tail().encodeOpaquePath(path).replace(/ $/, '%20');
  } else if (path !== null) {
    record.path.pop();
    tail().appendSegments(record, path, isSpecial(record.scheme));
  }
  if (query !== null) record.query = tail().encodeQuery(query, isSpecial(record.scheme));
  if (fragment !== null) record.fragment = tail().encodeFragment(fragment);
  return record;
}

/** Null if the text is no URL. `base` is a record. */
const parse = (text, base) => parsePlain(text, base) ?? parseAny(text, base);

/** Parses text into one part of a record, which is left as it was if the text is invalid. */
function reparse(record, state, given) {
  const text = withoutBreaks(given);
  const special = isSpecial(record.scheme);
  if (state === 'query') record.query = tail().encodeQuery(text, special);
  else if (state === 'fragment') record.fragment = tail().encodeFragment(text);
  else if (state !== 'path start' || text === '')
    stateMachine().basicURLParse(text, { url: record, stateOverride: state });
  else tail().appendSegments(record, text.replace(special ? /^[/\\]/ : /^\//, ''), special);
}

function hostnameOf({ host }) {
  return host === null || typeof host === 'string' ? (host ?? '') : stateMachine().serializeHost(host);
}

const hostOf = (record) => (record.port === null ? hostnameOf(record) : `${hostnameOf(record)}:${record.port}`);

function pathOf({ path }) {
  return typeof path === 'string' ? path : `${path.length > 0 ? '/' : ''}${path.join('/')}`;
}

function serialize(record) {
  const { scheme, username, password, host, query, fragment } = record;
  const path = pathOf(record);
  const credentials = username || password ? `${username}${password && ':'}${password}@` : '';
  // Without a host, a path that starts with two slashes would be read back as one.
  const start = host === null ? (path.startsWith('//') ? '/.' : '') : `//${credentials}${hostOf(record)}`;
  return `${scheme}:${start}${path}${query === null ? '' : `?${query}`}${fragment === null ? '' : `#${fragment}`}`;
}

function originOf(record) {
  if (record.scheme === 'blob') return stateMachine().serializeURLOrigin(record);
  return DEFAULT_PORTS[record.scheme] == null ? 'null' : `${record.scheme}://${hostOf(record)}`;
}

module.exports = {
  parse: untimedAtFirst(parse),
  reparse: untimedAtFirst(reparse),
  stateMachine,
  serialize,
  hostnameOf,
  hostOf,
  pathOf,
  originOf,
  domainToAscii,
  domainToUnicode,
};
