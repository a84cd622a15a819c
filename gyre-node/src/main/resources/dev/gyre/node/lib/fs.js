// Gives each job of internal/fs its callback form and its synchronous form.
const { lazyExports, lazyProperties } = require('internal/lazy');
const { validateFunction } = require('internal/validators');
const { takeCallback, toFd, toPath, toSeconds } = require('internal/fs/arguments');
const constants = require('internal/fs/constants');
const files = binding('fs.Files');

// Many programs load `fs` for `existsSync` and to read text, and neither needs a job.
const jobs = () => require('internal/fs/jobs');
const operations = () => require('internal/fs/operations');
const operation =
  (name) =>
  (...args) =>
    operations()[name](...args);

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');
const fs = module.exports;

const named = (name, length, fn) => Object.defineProperties(fn, { name: { value: name }, length: { value: length } });

/** `plan` takes `required` arguments and then `optional` ones; the callback comes last. */
function callbackForm(name, required, optional, plan) {
  return named(name, required + optional + 1, function (...args) {
    const callback = takeCallback(args, required);
    const job = plan(...args);
    if (callback === undefined) validateFunction(args[required + optional], name === 'opendir' ? 'callback' : 'cb');
    jobs().runWithCallback(job, callback);
  });
}

function syncForm(name, length, plan) {
  return named(name, length, function (...args) {
    return jobs().runSync(plan(...args));
  });
}

function define(name, required, optional, plan = operation(name), syncPlan = plan) {
  fs[name] = callbackForm(name, required, optional, plan);
  fs[`${name}Sync`] = syncForm(`${name}Sync`, required + optional, syncPlan);
}

/** For an operation in a file of its own, whose steps depend on the form. */
function defineByForm(name, required, file) {
  const planFor =
    (form) =>
    (...args) =>
      require(file)[name](form, ...args);
  define(name, required, 1, planFor('callback'), planFor('sync'));
}

/** For an operation whose callback gets a count and then the buffer. */
function defineTransfer(name, length, resultNames, spellOut = (args) => args) {
  const transfer = named(name, length + 1, function (fd, ...args) {
    toFd(fd);
    // With every argument given, a function in an earlier place is a wrong argument and not the callback.
    const callback = takeCallback(args, args.length === length ? length - 1 : Number(name !== 'read'));
    const rest = spellOut(args);
    const job = require('internal/fs/transfers')[name](fd, ...rest);
    if (callback === undefined) validateFunction(args[length - 1], 'cb');
    jobs().runWithCallback(job, (error, count = 0) => callback(error, count, rest[0]));
  });
  fs[name] = Object.defineProperty(transfer, RESULT_NAMES, { value: resultNames });
  const syncPlan = name === 'read' ? 'readSync' : name;
  fs[`${name}Sync`] = syncForm(`${name}Sync`, length, (...args) => require('internal/fs/transfers')[syncPlan](...args));
}

for (const name of ['close', 'fdatasync', 'fsync', 'unlink']) define(name, 1, 0);
for (const name of ['chmod', 'fchmod', 'link', 'rename']) define(name, 2, 0);
for (const name of ['chown', 'fchown', 'lchown', 'futimes', 'lutimes', 'utimes']) define(name, 3, 0);
for (const name of ['access', 'fstat', 'lstat', 'stat', 'statfs', 'ftruncate', 'truncate']) define(name, 1, 1);
for (const name of ['mkdir', 'mkdtemp', 'opendir', 'readdir', 'readlink', 'realpath', 'rm', 'rmdir'])
  define(name, 1, 1);
for (const name of ['copyFile', 'symlink']) define(name, 2, 1);
define('open', 1, 2);
defineByForm('readFile', 1, 'internal/fs/whole-files');
defineByForm('writeFile', 2, 'internal/fs/whole-files');
defineByForm('appendFile', 2, 'internal/fs/whole-files');
defineByForm('cp', 2, 'internal/fs/copy');
defineByForm('glob', 1, 'internal/fs/glob');
defineTransfer('read', 5, ['bytesRead', 'buffer'], (args) =>
  args.length > 1 ? args : require('internal/fs/transfers').withBuffer(args),
);
defineTransfer('readv', 3, ['bytesRead', 'buffers']);
defineTransfer('write', 5, ['bytesWritten', 'buffer']);
defineTransfer('writev', 3, ['bytesWritten', 'buffer']);

fs.realpath.native = callbackForm('native', 1, 1, operation('nativeRealpath'));
fs.realpathSync.native = syncForm('native', 2, operation('nativeRealpath'));

function throwIfFailed(error) {
  if (error) throw error;
}

function exists(path, callback) {
  validateFunction(callback, 'cb');
  try {
    fs.access(path, constants.F_OK, (error) => callback(!error));
  } catch {
    callback(false);
  }
}
Object.defineProperty(exists, PROMISIFIED, {
  value: named('exists', 1, (path) => new Promise((resolve) => fs.exists(path, resolve))),
});

let warnedOfExistsArgument = false;

function existsSync(path) {
  try {
    return files.exists(toPath(path));
  } catch (error) {
    if (error.code === 'ERR_INVALID_ARG_TYPE' && !warnedOfExistsArgument) {
      warnedOfExistsArgument = true;
      process.emitWarning(
        'Passing invalid argument types to fs.existsSync is deprecated',
        'DeprecationWarning',
        'DEP0187',
      );
    }
    // Node's `--permission` tells of a refusal. Under any other policy, what is hidden counts as absent.
    const isRefusal = error.code === 'ERR_ACCESS_DENIED' && require('internal/flags').has('--permission');
    if (error.code === undefined || isRefusal) throw error;
    return false;
  }
}

const readFileByJob = fs.readFileSync;

function readFileSync(path, options) {
  const encoding = typeof options === 'string' ? options : options?.encoding;
  const isPlainText = (encoding === 'utf8' || encoding === 'utf-8') && (options.flag ?? options.signal) === undefined;
  return isPlainText && typeof path !== 'number'
    ? files.readText(undefined, toPath(path))
    : readFileByJob(path, options);
}

Object.assign(fs, {
  readFileSync,
  close: function close(fd, callback = throwIfFailed) {
    const job = operations().close(fd);
    validateFunction(callback, 'cb');
    jobs().runWithCallback(job, callback);
  },
  exists,
  existsSync,
  lchmod: undefined, // As in Node, everywhere but on macOS.
  lchmodSync: undefined,
  mkdtempDisposableSync(prefix, options) {
    const path = fs.mkdtempSync(prefix, options);
    const absolute = require('path').resolve(String(path));
    const remove = () => jobs().runSync(operations().rm(absolute, { recursive: true, force: true }));
    return { path, remove, [Symbol.dispose]: remove };
  },
  openAsBlob: (path, options) => require('internal/fs/blob')(path, options),
  createReadStream: function createReadStream(path, options) {
    return new fs.ReadStream(path, options);
  },
  createWriteStream: function createWriteStream(path, options) {
    return new fs.WriteStream(path, options);
  },
  watch: (path, options, listener) => require('internal/fs/watch').watch(path, options, listener),
  watchFile: (path, options, listener) => require('internal/fs/watch-file').watchFile(path, options, listener),
  unwatchFile: (path, listener) => require('internal/fs/watch-file').unwatchFile(path, listener),
  _toUnixTimestamp: toSeconds,
});

Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });
for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK']) {
  Object.defineProperty(fs, name, {
    get() {
      require('internal/deprecation').warnOnce('DEP0176', `fs.${name} is deprecated, use fs.constants.${name} instead`);
      return constants[name];
    },
  });
}

lazyExports(fs, 'internal/fs/stats', 'Dirent Stats');
lazyProperties(
  fs,
  {
    promises: () => require('fs/promises'),
    Utf8Stream: () => require('internal/fs/utf8-stream'),
    Dir: () => require('internal/fs/dir').Dir,
    ReadStream: () => require('internal/fs/read-stream'),
    WriteStream: () => require('internal/fs/write-stream'),
    FileReadStream: () => require('internal/fs/read-stream'),
    FileWriteStream: () => require('internal/fs/write-stream'),
  },
  { enumerable: true },
);
