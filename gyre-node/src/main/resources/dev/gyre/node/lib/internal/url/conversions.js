// Between URLs and file paths, request options and domain names.
const parser = require('internal/url/parser');
const { URL, isURL } = require('internal/url/url');

const errors = () => require('internal/errors');
const isWindows = (options) => options?.windows ?? process.platform === 'win32';

function domainToASCII(domain) {
  if (arguments.length === 0) throw errors().missingArgs('domain');
  const record = parser.parse('ws://-');
  record.host = '';
  parser.reparse(record, 'hostname', `${domain}`);
  return parser.hostnameOf(record);
}

function domainToUnicode(...args) {
  return parser.domainToUnicode(domainToASCII(...args));
}

function escapePath(path) {
  return encodeURI(path.toWellFormed()).replace(
    /[#?~]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function windowsPathToFileURL(path) {
  const local = path.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\(?=[a-z]:)/i, '');
  if (!local.startsWith('\\\\')) {
    const resolved = require('path/win32').resolve(local).replaceAll('\\', '/');
    const slash = /[\\/]$/.test(local) && !resolved.endsWith('/') ? '/' : '';
    return new URL(`file:///${escapePath(resolved.replace(/^\//, ''))}${slash}`);
  }
  const serverEnd = local.indexOf('\\', 2);
  if (serverEnd < 0) throw errors().invalidArgValue('path', path, 'Missing UNC resource path');
  if (serverEnd === 2) throw errors().invalidArgValue('path', path, 'Empty UNC servername');
  return new URL(`file://${local.slice(2, serverEnd)}${escapePath(local.slice(serverEnd).replaceAll('\\', '/'))}`);
}

function pathToFileURL(path, options) {
  if (typeof path !== 'string') throw errors().invalidArgType('path', 'string', path);
  if (isWindows(options)) return windowsPathToFileURL(path);
  const resolved = require('path/posix').resolve(path);
  return new URL(`file://${escapePath(resolved)}${path.endsWith('/') && resolved !== '/' ? '/' : ''}`);
}

function fileUrlOf(value, windows) {
  const url = typeof value === 'string' ? new URL(value) : value;
  if (!isURL(url)) throw errors().invalidArgType('path', ['string', 'URL'], value);
  if (url.protocol !== 'file:') {
    throw errors().codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  if (!windows && url.hostname !== '') {
    const message = `File URL host must be "localhost" or empty on ${process.platform}`;
    throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
  }
  return url;
}

function badPath(input, reason) {
  return errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${reason}`, { input });
}

function windowsPathOf(url, decodedPath) {
  const path = decodedPath.replaceAll('/', '\\');
  if (url.hostname !== '') return `\\\\${parser.domainToUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw badPath(url, 'must be absolute');
  return path.slice(1);
}

function fileURLToPath(value, options) {
  const windows = isWindows(options);
  const url = fileUrlOf(value, windows);
  if ((windows ? /%2f|%5c/i : /%2f/i).test(url.pathname)) {
    throw badPath(url, `must not include encoded ${windows ? '\\ or /' : '/'} characters`);
  }
  const path = decodeURIComponent(url.pathname);
  return windows ? windowsPathOf(url, path) : path;
}

function fileURLToPathBuffer(value, options) {
  const windows = isWindows(options);
  const url = fileUrlOf(value, windows);
  const bytes = require('querystring').unescapeBuffer(url.pathname);
  return windows ? require('buffer').Buffer.from(windowsPathOf(url, bytes.toString('latin1')), 'latin1') : bytes;
}

function urlToHttpOptions(url) {
  if (Object(url) !== url) throw errors().invalidArgType('url', 'Object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.[0] === '[' ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

module.exports = {
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  fileURLToPath,
  fileURLToPathBuffer,
  urlToHttpOptions,
};
