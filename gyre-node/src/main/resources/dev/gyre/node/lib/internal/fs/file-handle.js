const EventEmitter = require('events');
const { codedError, invalidThis } = require('internal/errors');
const { runAsPromise } = require('internal/fs/jobs');
const operations = require('internal/fs/operations');
const transfers = require('internal/fs/transfers');
const wholeFiles = require('internal/fs/whole-files');

const CLOSED = -1;

/** Each handle's descriptor, how many users it has, and what waits for the last of them. */
const states = new WeakMap();

/** Closes the descriptor of a handle that the program dropped, and says so as Node does. */
const forgotten = new FinalizationRegistry((state) => {
  const closeNow = () => runAsPromise(operations.close(state.fd)).catch((error) => process.emitWarning(error));
  if (state.users === 0) closeNow();
  else state.whenUnused = closeNow;
  process.emitWarning(`Closing file descriptor ${state.fd} on garbage collection`);
});

function stateOf(handle) {
  const state = states.get(handle);
  if (state === undefined)
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'handle must be an instance of FileHandle');
  return state;
}

/** Delays the closing of the descriptor until the function that this returns is called. */
function hold(handle) {
  const state = stateOf(handle);
  let held = true;
  state.users++;
  return () => {
    if (held && --state.users === 0) state.whenUnused?.();
    held = false;
  };
}

/** The job that `plan` makes of the handle's descriptor, which stays open meanwhile. */
function* useDescriptor(handle, syscall, plan) {
  const { fd } = stateOf(handle);
  if (fd === CLOSED) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
  const release = hold(handle);
  try {
    return yield plan(fd);
  } finally {
    release();
  }
}

const call = (handle, name, ...args) =>
  runAsPromise(useDescriptor(handle, name, (fd) => operations[name](fd, ...args)));
const callWhole = (handle, name, ...args) =>
  runAsPromise(useDescriptor(handle, name, (fd) => wholeFiles[name]('promise', fd, ...args)));
const transfer = (handle, name, ...args) =>
  runAsPromise(useDescriptor(handle, name, (fd) => transfers[name](fd, ...args)));

function close(handle) {
  const state = stateOf(handle);
  if (state.closing) return state.closing;
  if (state.fd === CLOSED) return Promise.resolve();
  forgotten.unregister(state);
  state.closing = new Promise((resolve, reject) => {
    state.whenUnused = () => {
      const job = operations.close(state.fd);
      state.fd = CLOSED;
      state.whenUnused = undefined;
      runAsPromise(job)
        .finally(() => (state.closing = undefined))
        .then(resolve, reject);
    };
  });
  if (state.users === 0) state.whenUnused();
  handle.emit('close');
  return state.closing;
}

class FileHandle extends EventEmitter {
  constructor(fd) {
    super();
    const state = { fd, users: 0, closing: undefined, whenUnused: undefined, hasWebStream: false };
    states.set(this, state);
    forgotten.register(this, state, state);
    this.close = () => close(this);
  }

  get fd() {
    if (!states.has(this)) throw invalidThis('FileHandle');
    return states.get(this).fd;
  }

  appendFile(data, options) {
    return callWhole(this, 'writeFile', data, options);
  }

  writeFile(data, options) {
    return callWhole(this, 'writeFile', data, options);
  }

  readFile(options) {
    return callWhole(this, 'readFile', options);
  }

  chmod(mode) {
    return call(this, 'fchmod', mode);
  }

  chown(uid, gid) {
    return call(this, 'fchown', uid, gid);
  }

  datasync() {
    return call(this, 'fdatasync');
  }

  sync() {
    return call(this, 'fsync');
  }

  stat(options) {
    return call(this, 'fstat', options);
  }

  truncate(length) {
    return call(this, 'ftruncate', length);
  }

  utimes(atime, mtime) {
    return call(this, 'futimes', atime, mtime);
  }

  async read(...args) {
    const [buffer, offset, length, position] = transfers.withBuffer(args);
    const isOptions = typeof offset === 'object' && offset !== null;
    const given = isOptions ? offset : { offset, length, position };
    // Unlike the other forms, this one reads to the end of the buffer when the length is null.
    const range = [given.offset, given.length ?? buffer?.byteLength - (given.offset ?? 0), given.position];
    return { __proto__: null, bytesRead: await transfer(this, 'read', buffer, ...range), buffer };
  }

  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await transfer(this, 'readv', buffers, position), buffers };
  }

  async write(buffer, offset, length, position) {
    return { __proto__: null, bytesWritten: await transfer(this, 'write', buffer, offset, length, position), buffer };
  }

  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await transfer(this, 'writev', buffers, position), buffers };
  }

  createReadStream(options) {
    return require('internal/fs/read-stream')(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return require('internal/fs/write-stream')(undefined, { ...options, fd: this });
  }

  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream(options) {
    const state = stateOf(this);
    const problem =
      (state.fd === CLOSED && 'closed') || (state.closing && 'closing') || (state.hasWebStream && 'locked');
    if (problem) throw codedError(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${problem}`);
    const stream = require('internal/fs/web-stream')(this, options);
    state.hasWebStream = true;
    return stream;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }
}

module.exports = { FileHandle, hold, useDescriptor };
