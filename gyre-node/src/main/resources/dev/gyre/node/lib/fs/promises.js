// Gives each job of internal/fs its promise form.
const { codedError } = require('internal/errors');
const { toPath } = require('internal/fs/arguments');
const constants = require('internal/fs/constants');
const { FileHandle, useDescriptor } = require('internal/fs/file-handle');
const { runAsPromise } = require('internal/fs/jobs');
const operations = require('internal/fs/operations');
const wholeFiles = require('internal/fs/whole-files');

const promises = module.exports;

function define(name, plan) {
  promises[name] = {
    async [name](...args) {
      const job = plan(...args);
      try {
        return await runAsPromise(job);
      } catch (error) {
        // The pool knows nothing of the caller, but here the engine can name who is waiting.
        if (error?.syscall !== undefined) Error.captureStackTrace(error);
        throw error;
      }
    },
  }[name];
}

function* openHandle(job) {
  return new FileHandle(yield job);
}

for (const name of [
  'access',
  'chmod',
  'chown',
  'copyFile',
  'lchown',
  'link',
  'lstat',
  'lutimes',
  'mkdir',
  'mkdtemp',
  'opendir',
  'readlink',
  'rename',
  'rm',
  'rmdir',
  'stat',
  'statfs',
  'symlink',
  'truncate',
  'unlink',
  'utimes',
]) {
  define(name, operations[name]);
}
define('open', (path, flags, mode) => openHandle(operations.open(path, flags, mode)));
define('readdir', (path, options) => require('internal/fs/directories').readdir(path, options, 'promise'));
define('realpath', operations.nativeRealpath);
define('cp', (from, to, options) => require('internal/fs/copy').cp('promise', from, to, options));
define('lchmod', () => {
  throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The lchmod() method is not implemented');
});

for (const name of ['readFile', 'writeFile', 'appendFile']) {
  define(name, (file, ...args) => {
    if (file instanceof FileHandle) return useDescriptor(file, name, (fd) => wholeFiles[name]('promise', fd, ...args));
    toPath(file); // A bare descriptor is not welcome here.
    return wholeFiles[name]('promise', file, ...args);
  });
}

Object.assign(promises, {
  async mkdtempDisposable(prefix, options) {
    const cwd = process.cwd();
    const path = await promises.mkdtemp(prefix, options);
    const absolute = require('path').resolve(cwd, String(path));
    const remove = () => runAsPromise(operations.rm(absolute, { recursive: true, force: true }));
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  },
  glob: (pattern, options) => require('internal/fs/glob').iterate(pattern, options),
  watch: (path, options) => require('internal/fs/watch').iterate(path, options),
  constants,
});
