const { checkString, collapse, route, extensionOf, withoutSuffix, parsed, flavour } = require('internal/path/common');

const SLASH = 47;

/** Most paths are normal already, and need not be taken apart. */
function isTidy(path) {
  return path[0] !== '.' && !path.includes('/.') && !path.includes('//');
}

/** The length of the path without its trailing slashes. */
function trimmedLength(path) {
  let end = path.length;
  while (end > 0 && path.charCodeAt(end - 1) === SLASH) end--;
  return end;
}

function lastSegment(path) {
  const end = trimmedLength(path);
  return end === 0 ? '' : path.slice(path.lastIndexOf('/', end - 1) + 1, end);
}

function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= 0 && joined[0] !== '/'; i--) {
    const path = paths[i];
    if (typeof path !== 'string') checkString(path, `paths[${i}]`);
    if (path !== '') joined = joined === '' ? path : `${path}/${joined}`;
  }
  if (joined[0] !== '/') joined = `${workingDirectory()}/${joined}`;
  const absolute = joined[0] === '/';
  if (absolute && isTidy(joined) && !joined.endsWith('/')) return joined;
  const tidied = collapse(joined.split('/'), absolute).join('/');
  return absolute ? `/${tidied}` : tidied || '.';
}

function workingDirectory() {
  const directory = process.cwd() || '.';
  return process.platform === 'win32' ? directory.replaceAll('\\', '/').replace(/^[^/]*/, '') : directory;
}

function normalize(path) {
  checkString(path);
  if (isTidy(path)) return path || '.';
  const absolute = path[0] === '/';
  const tidied = collapse(path.split('/'), absolute).join('/');
  if (absolute && tidied === '') return '/';
  return `${absolute ? '/' : ''}${tidied || '.'}${path.endsWith('/') ? '/' : ''}`;
}

function isAbsolute(path) {
  checkString(path);
  return path[0] === '/';
}

function join(...paths) {
  let joined = '';
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    checkString(path);
    if (path !== '') joined = joined === '' ? path : `${joined}/${path}`;
  }
  return normalize(joined);
}

function relative(from, to) {
  checkString(from, 'from');
  checkString(to, 'to');
  const segmentsOf = (path) => collapse(resolve(path).split('/'), true);
  return route(segmentsOf(from), segmentsOf(to)).join('/');
}

function toNamespacedPath(path) {
  return path;
}

function dirname(path) {
  checkString(path);
  const slash = path.lastIndexOf('/', trimmedLength(path) - 1);
  if (slash < 0) return '.';
  if (slash <= 1 && path[0] === '/') return path.slice(0, slash + 1);
  return path.slice(0, slash);
}

function basename(path, suffix) {
  if (suffix !== undefined) checkString(suffix, 'suffix');
  checkString(path);
  return withoutSuffix(path, lastSegment(path), suffix);
}

function extname(path) {
  checkString(path);
  return extensionOf(lastSegment(path));
}

function parse(path) {
  checkString(path);
  const root = path[0] === '/' ? '/' : '';
  const slash = path.lastIndexOf('/', trimmedLength(path) - 1);
  return parsed(root, slash > 0 ? path.slice(0, slash) : root, lastSegment(path));
}

module.exports = flavour({
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  parse,
  sep: '/',
  delimiter: ':',
});
