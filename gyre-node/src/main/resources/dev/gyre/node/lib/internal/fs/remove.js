// rm and rmdir.
const { validateBoolean, validateInt32, validateObject, validateUint32 } = require('internal/validators');
const { toPath } = require('internal/fs/arguments');
const { tolerating } = require('internal/fs/jobs');
const systemError = require('internal/fs/system-error');
const trips = require('internal/fs/trips');

const WORTH_RETRYING = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'];
const GONE = ['ENOENT'];

let warnedOfRecursiveRmdir = false;

function toRemovalOptions(given = {}) {
  validateObject(given, 'options');
  const options = { retryDelay: 100, maxRetries: 0, recursive: false, force: false, ...given };
  validateBoolean(options.recursive, 'options.recursive');
  validateInt32(options.retryDelay, 'options.retryDelay', 0);
  validateUint32(options.maxRetries, 'options.maxRetries');
  return options;
}

/** What someone else removes meanwhile is no failure. Links are never followed. */
function* removeTree(path, isDirectory) {
  if (isDirectory) {
    for (const entry of (yield tolerating(GONE, trips.scandir(path))) ?? []) {
      yield removeTree(`${path}/${entry.name}`, entry.isDirectory());
    }
  }
  yield tolerating(GONE, isDirectory ? trips.rmdir(path) : trips.unlink(path));
}

function* removePatiently(path, isDirectory, { maxRetries, retryDelay }) {
  // A path that names no directory of its own, such as "." or "link/", fails before anything is lost.
  if (isDirectory) yield tolerating([...WORTH_RETRYING, ...GONE, 'EEXIST', 'EACCES'], trips.rmdir(path));
  for (let retry = 1; ; retry++) {
    try {
      return yield removeTree(path, isDirectory);
    } catch (error) {
      if (retry > maxRetries || !WORTH_RETRYING.includes(error.code)) throw error;
    }
    yield trips.pause(retry * retryDelay);
  }
}

function* remove(path, options) {
  const stats = yield trips.stat(path, { follow: false, orNothing: options.force });
  if (stats?.isDirectory() && !options.recursive) {
    throw systemError('ERR_FS_EISDIR', 'Path is a directory', {
      cause: 'EISDIR',
      message: 'is a directory',
      syscall: 'rm',
      path,
    });
  }
  if (stats) yield removePatiently(path, stats.isDirectory(), options);
}

function rm(path, given) {
  path = toPath(path);
  const options = toRemovalOptions(given);
  validateBoolean(options.force, 'options.force');
  return remove(path, options);
}

function* removeDirectoryTree(path, options) {
  const stats = yield trips.stat(path, { follow: false });
  yield stats.isDirectory() ? removePatiently(path, true, options) : trips.rmdir(path);
}

function rmdir(path, given) {
  path = toPath(path);
  const options = toRemovalOptions(given);
  if (!options.recursive) return trips.rmdir(path);
  if (!warnedOfRecursiveRmdir) {
    warnedOfRecursiveRmdir = true;
    process.emitWarning(
      'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. Use fs.rm(path, { recursive: true }) instead',
      'DeprecationWarning',
      'DEP0147',
    );
  }
  return removeDirectoryTree(path, options);
}

module.exports = { rm, rmdir };
