const { join } = require('path');
const { codedError, invalidThis, missingArgs } = require('internal/errors');
const { validateFunction, validateUint32 } = require('internal/validators');
const { encodeName, toOptions, toPath, unwrapUrl } = require('internal/fs/arguments');
const { runAsPromise, runSync, runWithCallback, trip } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');
const files = binding('fs.Files');

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

class Dir {
  #fd;
  #path;
  #options;
  #closed = false;
  #exhausted = false;
  /** Entries read but not yet handed out, last first. */
  #ready = [];
  /** The directories that a recursive listing has yet to enter. */
  #below = [];
  /** The asynchronous operations that have not finished, the running one first. */
  #queue = [];

  constructor(fd, path, options) {
    if (fd == null) throw missingArgs('handle');
    this.#fd = fd;
    this.#path = path;
    this.#options = options;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  read(callback) {
    if (callback === undefined) return this.#promise(this.#next());
    if (this.#closed) throw closedError();
    validateFunction(callback, 'callback');
    this.#enqueue(this.#next(), callback);
  }

  readSync() {
    return this.#now(this.#next());
  }

  close(callback) {
    if (callback === undefined) return this.#promise(this.#close());
    validateFunction(callback, 'callback');
    this.#enqueue(this.#close(), callback);
  }

  closeSync() {
    this.#now(this.#close());
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }

  *#next() {
    if (this.#closed) throw closedError();
    const { bufferSize, encoding, recursive } = this.#options;
    if (this.#ready.length === 0 && !this.#exhausted) {
      this.#ready = (yield trips.readdir(this.#fd, Math.min(bufferSize, 2 ** 20), this.#path)).reverse();
      this.#exhausted = this.#ready.length === 0;
    }
    while (this.#ready.length === 0 && this.#below.length > 0) {
      this.#ready = (yield trips.scandir(this.#below.shift())).reverse();
    }
    const entry = this.#ready.pop();
    if (entry === undefined) return null;
    if (recursive && entry.isDirectory()) this.#below.push(join(String(entry.parentPath), entry.name));
    entry.name = encodeName(entry.name, encoding);
    return entry;
  }

  *#close() {
    if (this.#closed) throw closedError();
    this.#closed = true;
    yield trips.close(this.#fd);
  }

  #now(job) {
    if (!this.#closed && this.#queue.length > 0) {
      throw codedError(
        Error,
        'ERR_DIR_CONCURRENT_OPERATION',
        'Cannot do synchronous work on directory handle with concurrent asynchronous operations',
      );
    }
    return runSync(job);
  }

  #promise(job) {
    return runAsPromise(trip((done) => this.#enqueue(job, done), []));
  }

  #enqueue(job, callback) {
    const begin = () =>
      runWithCallback(job, (...outcome) => {
        this.#queue.shift();
        this.#queue[0]?.();
        callback(...outcome);
      });
    if (this.#queue.push(begin) === 1) begin();
  }
}

function opendir(path, given) {
  const checkedPath = toPath(path);
  const options = toOptions(given, { bufferSize: 32 });
  validateUint32(options.bufferSize, 'options.bufferSize', 1);
  return trip(files.opendir, [checkedPath], (fd) => new Dir(fd, unwrapUrl(path), options));
}

module.exports = { Dir, opendir };
