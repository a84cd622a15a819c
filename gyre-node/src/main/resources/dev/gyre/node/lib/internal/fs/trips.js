// The trips that longer jobs are made of. Their arguments are checked already.
const { trip } = require('internal/fs/jobs');
const { Dirent, toStats } = require('internal/fs/stats');
const files = binding('fs.Files');

const CURRENT_POSITION = -1;

/** Pairs the binding's list of names and types. */
function toEntries(flat, parentPath) {
  const entries = [];
  for (let i = 0; i < flat.length; i += 2) entries.push(new Dirent(flat[i], flat[i + 1], parentPath));
  return entries;
}

module.exports = {
  CURRENT_POSITION,
  open: (path, flags, mode = 0o666) => trip(files.open, [path, flags, mode]),
  close: (fd) => trip(files.close, [fd]),
  read: (fd, view, offset, length, position = CURRENT_POSITION) =>
    trip(files.read, [fd, view, offset, length, position]),
  write: (fd, view, offset, length, position = CURRENT_POSITION) =>
    trip(files.write, [fd, view, offset, length, position]),
  sync: (fd, dataOnly = false) => trip(files.sync, [fd, dataOnly]),
  /** `target` is a path or a descriptor. With `orNothing`, a missing file gives undefined. */
  stat: (target, { follow = true, bigint = false, orNothing = false } = {}) =>
    trip(files.stat, [target, follow, bigint, orNothing], toStats),
  chmod: (target, mode) => trip(files.chmod, [target, true, mode]),
  utimes: (target, follow, atime, mtime) => trip(files.utimes, [target, follow, atime, mtime]),
  /** Waits before a retry. */
  pause: (millis) => trip((done) => (done ? require('timers').setTimeout(done, millis) : files.sleep(millis)), []),
  unlink: (path) => trip(files.unlink, [path]),
  symlink: (content, path) => trip(files.symlink, [content, path]),
  readlink: (path, convert) => trip(files.readlink, [path], convert),
  realpath: (path, convert) => trip(files.realpath, [path], convert),
  copyFile: (from, to, mode) => trip(files.copyFile, [from, to, mode]),
  mkdir: (path, mode = 0o777) => trip(files.mkdir, [path, mode]),
  rmdir: (path) => trip(files.rmdir, [path]),
  scandir: (path, parentPath = path) => trip(files.scandir, [path], (flat) => toEntries(flat, parentPath)),
  readdir: (fd, limit, parentPath) => trip(files.readdir, [fd, limit], (flat) => toEntries(flat, parentPath)),
};
