// The operations on names and attributes. Each checks its arguments at once and returns a job.
const { validateInteger, validateOneOf } = require('internal/validators');
const {
  encodeName,
  toFd,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toPath,
  toSeconds,
} = require('internal/fs/arguments');
const { followedBy, trip } = require('internal/fs/jobs');
const { O_RDWR } = require('internal/fs/constants');
const { StatFs } = require('internal/fs/stats');
const trips = require('internal/fs/trips');
const files = binding('fs.Files');

const LARGEST_ID = 2 ** 32 - 1;

const stat = (target, follow, options) =>
  trips.stat(target, { follow, bigint: options?.bigint === true, orNothing: options?.throwIfNoEntry === false });

function chown(target, follow, uid, gid) {
  validateInteger(uid, 'uid', -1, LARGEST_ID);
  validateInteger(gid, 'gid', -1, LARGEST_ID);
  return trip(files.chown, [target, follow, uid, gid]);
}

function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(0, length);
}

function* truncatePath(path, length) {
  const fd = yield trips.open(path, O_RDWR);
  yield followedBy(trip(files.truncate, [fd, length]), trips.close(fd));
}

function encoderFor(options) {
  const { encoding } = toOptions(options);
  return (name) => encodeName(name, encoding);
}

module.exports = {
  access: (path, mode) => trip(files.access, [toPath(path), toModeBits(mode)]),
  open: (path, flags, mode) => trips.open(toPath(path), toFlags(flags), toMode(mode, 0o666)),
  close: (fd) => trips.close(toFd(fd)),
  fsync: (fd) => trips.sync(toFd(fd)),
  fdatasync: (fd) => trips.sync(toFd(fd), true),

  stat: (path, options) => stat(toPath(path), true, options),
  lstat: (path, options) => stat(toPath(path), false, options),
  fstat: (fd, options) => stat(toFd(fd), true, options),
  statfs: (path, options) =>
    trip(files.statfs, [toPath(path), options?.bigint === true], (fields) => new StatFs(fields)),

  chmod: (path, mode) => trips.chmod(toPath(path), toMode(mode)),
  fchmod: (fd, mode) => trips.chmod(toFd(fd), toMode(mode)),
  chown: (path, uid, gid) => chown(toPath(path), true, uid, gid),
  lchown: (path, uid, gid) => chown(toPath(path), false, uid, gid),
  fchown: (fd, uid, gid) => chown(toFd(fd), true, uid, gid),
  utimes: (path, atime, mtime) => trips.utimes(toPath(path), true, toSeconds(atime), toSeconds(mtime)),
  lutimes: (path, atime, mtime) => trips.utimes(toPath(path), false, toSeconds(atime), toSeconds(mtime)),
  futimes: (fd, atime, mtime) => trips.utimes(toFd(fd), true, toSeconds(atime, 'atime'), toSeconds(mtime, 'mtime')),
  truncate: (path, length) => truncatePath(toPath(path), toLength(length)),
  ftruncate: (fd, length) => trip(files.truncate, [toFd(fd), toLength(length)]),

  rename: (from, to) => trip(files.rename, [toPath(from, 'oldPath'), toPath(to, 'newPath')]),
  link: (existing, path) => trip(files.link, [toPath(existing, 'existingPath'), toPath(path, 'newPath')]),
  unlink: (path) => trips.unlink(toPath(path)),
  copyFile: (from, to, mode) => trips.copyFile(toPath(from, 'src'), toPath(to, 'dest'), toModeBits(mode)),
  symlink(content, path, type) {
    validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return trips.symlink(toPath(content, 'target'), toPath(path));
  },
  readlink: (path, options) => trips.readlink(toPath(path), encoderFor(options)),
  nativeRealpath: (path, options) => trips.realpath(toPath(path), encoderFor(options)),
  realpath: (path, options) => require('internal/fs/realpath')(path, encoderFor(options)),

  mkdir: (path, options) => require('internal/fs/directories').mkdir(path, options),
  mkdtemp: (prefix, options) => require('internal/fs/directories').mkdtemp(prefix, encoderFor(options)),
  readdir: (path, options) => require('internal/fs/directories').readdir(path, options),
  opendir: (path, options) => require('internal/fs/dir').opendir(path, options),
  rm: (path, options) => require('internal/fs/remove').rm(path, options),
  rmdir: (path, options) => require('internal/fs/remove').rmdir(path, options),
};
