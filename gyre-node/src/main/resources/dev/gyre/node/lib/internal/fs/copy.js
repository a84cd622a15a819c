// cp, which copies a file or a tree.
const { dirname, isAbsolute, join, resolve } = require('path');
const { codedError, describeValue } = require('internal/errors');
const { validateBoolean, validateFunction, validateObject } = require('internal/validators');
const { toModeBits, toPath } = require('internal/fs/arguments');
const { makeWithParents } = require('internal/fs/directories');
const { awaiting, tolerating } = require('internal/fs/jobs');
const systemError = require('internal/fs/system-error');
const trips = require('internal/fs/trips');

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

const REFUSALS = {
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL'],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST'],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR'],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR'],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL'],
  ERR_FS_CP_SOCKET: ['Cannot copy a socket file', 'EINVAL'],
  ERR_FS_CP_FIFO_PIPE: ['Cannot copy a FIFO pipe', 'EINVAL'],
  ERR_FS_CP_UNKNOWN: ['Cannot copy an unknown file type', 'EINVAL'],
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR'],
};

function refusal(code, message, path) {
  const [summary, cause] = REFUSALS[code];
  return systemError(code, summary, { cause, message, syscall: 'cp', path });
}

const isSameFile = (a, b) => a.ino === b?.ino && a.dev === b.dev;
const contains = (outer, inner) => join(resolve(inner), '/').startsWith(join(resolve(outer), '/'));
const intoItself = (from, to) => refusal('ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`, to);
const statOrNothing = (path, follow = true) => trips.stat(path, { follow, bigint: true, orNothing: true });

function* isWanted(from, to, { filter, synchronous }) {
  if (filter === undefined) return true;
  const answer = filter(from, to);
  if (typeof answer?.then !== 'function') return answer;
  if (!synchronous) return yield awaiting(answer);
  const message = `Expected boolean to be returned from the "filter" function but got ${describeValue(answer)}.`;
  throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

function refuseIfIncompatible(from, to, source, target) {
  if (isSameFile(source, target)) throw refusal('ERR_FS_CP_EINVAL', 'src and dest cannot be the same', to);
  if (target && source.isDirectory() && !target.isDirectory()) {
    throw refusal('ERR_FS_CP_DIR_TO_NON_DIR', `cannot overwrite non-directory ${to} with directory ${from}`, to);
  }
  if (target?.isDirectory() && !source.isDirectory()) {
    throw refusal('ERR_FS_CP_NON_DIR_TO_DIR', `cannot overwrite directory ${to} with non-directory ${from}`, to);
  }
}

/** A link among the target's parents may lead back into the source, and the copy would never end. */
function* refuseIfInside(from, to, source) {
  if (contains(from, to)) throw intoItself(from, to);
  for (let parent = dirname(resolve(to)); ; parent = dirname(parent)) {
    const real = yield tolerating(['ENOENT', 'ENOTDIR'], trips.realpath(parent));
    if (real === undefined && parent !== '/') continue;
    if (isSameFile(source, yield statOrNothing(parent)) || contains(yield trips.realpath(from), real))
      throw intoItself(from, to);
    return;
  }
}

function* copyEntry(from, to, options, isRoot = false) {
  if (!(yield isWanted(from, to, options))) return;
  const source = yield trips.stat(from, { follow: options.dereference, bigint: true });
  const target = yield statOrNothing(to, options.dereference);
  refuseIfIncompatible(from, to, source, target);
  if (isRoot && source.isDirectory()) {
    yield refuseIfInside(from, to, source);
    if (!options.recursive) throw refusal('ERR_FS_EISDIR', `${from} is a directory (not copied)`, from);
  }
  if (isRoot && !target) yield makeWithParents(dirname(to));

  if (source.isDirectory()) return yield copyDirectory(from, to, source, target, options);
  if (source.isSymbolicLink()) return yield copyLink(from, to, target, options);
  if (source.isFile() || source.isCharacterDevice() || source.isBlockDevice())
    return yield copyFile(from, to, source, target, options);
  if (source.isSocket()) throw refusal('ERR_FS_CP_SOCKET', `cannot copy a socket file: ${to}`, to);
  if (source.isFIFO()) throw refusal('ERR_FS_CP_FIFO_PIPE', `cannot copy a FIFO pipe: ${to}`, to);
  throw refusal('ERR_FS_CP_UNKNOWN', `cannot copy an unknown file type: ${to}`, to);
}

function* copyDirectory(from, to, source, target, options) {
  if (target && options.errorOnExist && !options.force && !options.synchronous) {
    throw refusal('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  }
  if (!target) yield trips.mkdir(to);
  for (const { name } of yield trips.scandir(from)) yield copyEntry(join(from, name), join(to, name), options);
  // Last, because the source's mode may forbid writing.
  if (!target) yield trips.chmod(to, Number(source.mode));
}

function* copyFile(from, to, source, target, { force, errorOnExist, mode, preserveTimestamps }) {
  if (target && !force) {
    if (errorOnExist) throw refusal('ERR_FS_CP_EEXIST', `${to} already exists`, to);
    return;
  }
  if (target) yield trips.unlink(to);
  yield trips.copyFile(from, to, mode);
  if (preserveTimestamps) {
    const { atime, mtime } = yield trips.stat(from);
    yield trips.utimes(to, true, atime / 1000, mtime / 1000);
  }
}

function* copyLink(from, to, target, { verbatimSymlinks }) {
  let content = yield trips.readlink(from);
  if (!verbatimSymlinks && !isAbsolute(content)) content = resolve(dirname(from), content);
  if (target?.isSymbolicLink()) {
    const replaced = resolve(dirname(to), yield trips.readlink(to));
    if ((yield statOrNothing(from))?.isDirectory() && contains(content, replaced)) throw intoItself(content, replaced);
    if ((yield statOrNothing(to))?.isDirectory() && contains(replaced, content)) {
      throw refusal('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', `cannot overwrite ${replaced} with ${content}`, to);
    }
    yield trips.unlink(to);
  }
  yield trips.symlink(content, to);
}

function cp(form, from, to, given = {}) {
  validateObject(given, 'options');
  const options = { ...SWITCHES, ...given, synchronous: form === 'sync' };
  for (const name of Object.keys(SWITCHES)) validateBoolean(options[name], `options.${name}`);
  options.mode = toModeBits(options.mode);
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return copyEntry(toPath(from, 'src'), toPath(to, 'dest'), options, true);
}

module.exports = { cp };
