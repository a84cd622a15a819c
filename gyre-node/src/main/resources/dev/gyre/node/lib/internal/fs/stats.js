// The objects that describe a file, a file system and a directory entry.
const constants = require('internal/fs/constants');

const TYPE_TESTS = {
  isFile: [constants.S_IFREG, constants.UV_DIRENT_FILE],
  isDirectory: [constants.S_IFDIR, constants.UV_DIRENT_DIR],
  isSymbolicLink: [constants.S_IFLNK, constants.UV_DIRENT_LINK],
  isFIFO: [constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  isSocket: [constants.S_IFSOCK, constants.UV_DIRENT_SOCKET],
  isCharacterDevice: [constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  isBlockDevice: [constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
};
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const kType = Symbol('type');

function fill(stats, fields) {
  stats.dev = fields[0];
  stats.mode = fields[1];
  stats.nlink = fields[2];
  stats.uid = fields[3];
  stats.gid = fields[4];
  stats.rdev = fields[5];
  stats.blksize = fields[6];
  stats.ino = fields[7];
  stats.size = fields[8];
  stats.blocks = fields[9];
  stats.atimeMs = fields[10];
  stats.mtimeMs = fields[11];
  stats.ctimeMs = fields[12];
  stats.birthtimeMs = fields[13];
  return stats;
}

let warned = false;

function Stats(...fields) {
  if (!warned) process.emitWarning('fs.Stats constructor is deprecated.', 'DeprecationWarning', 'DEP0180');
  warned = true;
  fill(this, fields);
}

class BigIntStats {
  /** The times among `fields` are in nanoseconds. */
  constructor(fields) {
    fill(
      this,
      fields.map((field, index) => (index < 10 ? field : field / 1_000_000n)),
    );
    TIMES.forEach((time, index) => (this[`${time}Ns`] = fields[10 + index]));
  }
}

class StatFs {
  constructor(fields) {
    [this.type, this.bsize, this.frsize, this.blocks, this.bfree, this.bavail, this.files, this.ffree] = fields;
  }
}

class Dirent {
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[kType] = type;
  }
}

const statsMethods = {};
for (const [name, [modeBits, entryType]] of Object.entries(TYPE_TESTS)) {
  statsMethods[name] = function () {
    return (Number(this.mode) & constants.S_IFMT) === modeBits;
  };
  Object.defineProperty(Dirent.prototype, name, {
    value() {
      return this[kType] === entryType;
    },
    writable: true,
    configurable: true,
  });
}
Object.setPrototypeOf(Stats.prototype, statsMethods);
Object.setPrototypeOf(BigIntStats.prototype, statsMethods);

// Dates are made on first use, and then become the object's own.
for (const time of TIMES) {
  const lazyDate = {
    get() {
      return (this[time] = new Date(Math.round(Number(this[`${time}Ms`]))));
    },
    set(value) {
      Object.defineProperty(this, time, { value, writable: true });
    },
    enumerable: true,
    configurable: true,
  };
  Object.defineProperty(Stats.prototype, time, lazyDate);
  Object.defineProperty(BigIntStats.prototype, time, lazyDate);
}

function toStats(fields) {
  if (fields === undefined) return undefined;
  return typeof fields[0] === 'bigint' ? new BigIntStats(fields) : fill(Object.create(Stats.prototype), fields);
}

/** The entry that a directory would list for the file that `stats` describes. */
function entryOfStats(name, stats, parentPath) {
  const test = Object.keys(TYPE_TESTS).find((key) => stats[key]());
  return new Dirent(name, TYPE_TESTS[test]?.[1] ?? constants.UV_DIRENT_UNKNOWN, parentPath);
}

module.exports = { Stats, StatFs, Dirent, toStats, entryOfStats };
