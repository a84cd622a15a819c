// Making and listing directories.
const { dirname, join } = require('path');
const { validateBoolean } = require('internal/validators');
const { encodeName, toMode, toOptions, toPath, unwrapUrl } = require('internal/fs/arguments');
const { tolerating, trip } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');
const files = binding('fs.Files');

let warnedOfTemplate = false;

/** Gives `path` if it made it, and undefined if a directory was there. */
function* ensureDirectory(path, mode) {
  try {
    yield trips.mkdir(path, mode);
    return path;
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR' || error.syscall === undefined) throw error;
    const existing = yield tolerating(['EACCES', 'ELOOP', 'ENAMETOOLONG'], trips.stat(path, { orNothing: true }));
    if (!existing?.isDirectory()) throw error;
  }
}

/** Gives the first directory that it made. */
function* makeWithParents(path, mode) {
  try {
    return yield ensureDirectory(path, mode);
  } catch (error) {
    if (error.code !== 'ENOENT' || path === '' || dirname(path) === path) throw error;
  }
  const first = yield makeWithParents(dirname(path), mode);
  const last = yield ensureDirectory(path, mode);
  return first ?? last;
}

function mkdir(path, options) {
  const isMode = typeof options === 'number' || typeof options === 'string';
  const { recursive = false, mode } = isMode ? { mode: options } : (options ?? {});
  path = toPath(path);
  validateBoolean(recursive, 'options.recursive');
  return (recursive ? makeWithParents : trips.mkdir)(path, toMode(mode, 0o777, isMode ? 'mode' : 'options.mode'));
}

function mkdtemp(given, encode) {
  const prefix = toPath(given, 'prefix');
  if (prefix.endsWith('X') && !warnedOfTemplate) {
    warnedOfTemplate = true;
    process.emitWarning(
      'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
    );
  }
  return trip(files.mkdtemp, [`${prefix}XXXXXX`], (made) => encode(prefix + made.slice(-6)));
}

function* list(path, parentPath, { encoding, withFileTypes, recursive, followLinks }) {
  const results = [];
  const waiting = [{ path, parentPath, relative: '' }];
  for (const directory of waiting) {
    for (const entry of yield trips.scandir(directory.path, directory.parentPath)) {
      const relative = directory.relative + entry.name;
      const child = recursive && join(directory.path, entry.name);
      const follows = recursive && followLinks && entry.isSymbolicLink();
      const target = follows ? yield tolerating(['ELOOP', 'EACCES'], trips.stat(child, { orNothing: true })) : entry;
      if (recursive && target?.isDirectory()) waiting.push({ path: child, relative: `${relative}/` });
      if (withFileTypes) entry.name = encodeName(entry.name, encoding);
      results.push(withFileTypes ? entry : encodeName(relative, encoding));
    }
  }
  return results;
}

function readdir(path, given, form) {
  const options = toOptions(given);
  options.followLinks = !(form === 'promise' && options.withFileTypes); // Node's forms differ here.
  if (options.recursive != null) validateBoolean(options.recursive, 'options.recursive');
  return list(toPath(path), unwrapUrl(path), options);
}

module.exports = { mkdir, mkdtemp, readdir, makeWithParents };
