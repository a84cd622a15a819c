// What POSIX and Windows paths have in common.
const { lazyProperties } = require('internal/lazy');

function checkString(value, name = 'path') {
  if (typeof value !== 'string') require('internal/validators').validateString(value, name);
}

/** Drops empty and `.` segments and applies `..`, which may lead only a relative path. */
function collapse(segments, absolute) {
  const kept = [];
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    if (segment === '' || segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (!absolute) kept.push('..');
  }
  return kept;
}

/** The segments that lead from one folder to another. */
function route(from, to, same = (a, b) => a === b) {
  let shared = 0;
  while (shared < from.length && shared < to.length && same(from[shared], to[shared])) shared++;
  return Array(from.length - shared)
    .fill('..')
    .concat(to.slice(shared));
}

function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

function withoutSuffix(path, base, suffix) {
  if (suffix === undefined || suffix === '') return base;
  if (suffix === path) return '';
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

function parsed(root, dir, base) {
  const ext = extensionOf(base);
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** Completes a flavour of `path` with the members that follow from its separator. */
function flavour(members) {
  const { sep } = members;
  members.format = function format(pathObject) {
    require('internal/validators').validateObject(pathObject, 'pathObject');
    const { root, name, ext } = pathObject;
    const base = pathObject.base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
    const dir = pathObject.dir || root;
    if (!dir) return base;
    return `${dir}${dir === root ? '' : sep}${base}`;
  };
  members.matchesGlob = function matchesGlob(path, pattern) {
    checkString(path);
    checkString(pattern, 'pattern');
    const slashed = (text) => text.replaceAll('\\', '/');
    return require('internal/fs/glob-pattern').matchesGlob(sep === '/' ? path : slashed(path), slashed(pattern));
  };
  members._makeLong = members.toNamespacedPath;
  const flavours = { win32: () => require('path/win32'), posix: () => require('path/posix') };
  lazyProperties(members, flavours, { enumerable: true });
  return members;
}

module.exports = { checkString, collapse, route, extensionOf, withoutSuffix, parsed, flavour };
