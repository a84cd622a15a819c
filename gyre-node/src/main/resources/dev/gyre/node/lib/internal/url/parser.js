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

/** Null if the text is no URL. `base` is a record. */
function parse(text, base) {
  return parsePlain(text, base) ?? stateMachine().basicURLParse(text.toWellFormed(), { baseURL: base });
}

/** Parses text into one part of a record, which is left as it was if the text is invalid. */
function reparse(record, state, text) {
  stateMachine().basicURLParse(text.toWellFormed(), { url: record, stateOverride: state });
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
