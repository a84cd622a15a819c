// fs.Utf8Stream: a log writer that gathers small writes into large ones.
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { dirname } = require('path');
const { clearInterval, setInterval } = require('timers');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('internal/validators');
const { runSync, runWithCallback, trip } = require('internal/fs/jobs');
const { pause } = require('internal/fs/trips');

const BUSY_PAUSE_MILLIS = 100;
const HIGH_WATER_MARK = 16387;
const SWITCHES = { append: true, fsync: false, mkdir: false, sync: false };
const AMOUNTS = { maxLength: 0, maxWrite: 16384, minLength: 0, periodicFlush: 0 };

const invalidState = (message) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

function toSettings(options) {
  validateObject(options, 'options');
  const settings = { ...SWITCHES, ...AMOUNTS, contentMode: 'utf8', retryEAGAIN: () => true, fs: {} };
  for (const [name, value] of Object.entries(options)) if (value !== undefined) settings[name] = value;
  for (const name of Object.keys(SWITCHES)) validateBoolean(settings[name], `options.${name}`);
  for (const name of Object.keys(AMOUNTS)) validateUint32(settings[name], `options.${name}`);
  validateOneOf(settings.contentMode, 'options.contentMode', ['buffer', 'utf8']);
  validateFunction(settings.retryEAGAIN, 'options.retryEAGAIN');
  validateObject(settings.fs, 'options.fs');
  if (settings.minLength >= settings.maxWrite) {
    throw invalidArgValue(
      'minLength',
      settings.minLength,
      `should be smaller than maxWrite (${settings.maxWrite})`,
      RangeError,
    );
  }
  return settings;
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fd = -1;
  #file;
  /** What has yet to be written. */
  #chunks = [];
  #length = 0;
  /** The jobs that use the descriptor, the running one first. */
  #queue = [];
  #drainQueued = false;
  #ending = false;
  #destroyed = false;
  #timer;

  static {
    for (const name of [
      'append',
      'contentMode',
      'fsync',
      'maxLength',
      'minLength',
      'mkdir',
      'mode',
      'periodicFlush',
      'sync',
    ]) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#settings[name];
        },
        configurable: true,
      });
    }
  }

  constructor(options = {}) {
    super();
    this.#settings = toSettings(options);
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') {
      this.#open(target);
    } else {
      throw invalidArgType('fd', ['number', 'string'], target);
    }
    if (this.periodicFlush > 0) this.#timer = setInterval(() => this.flush(), this.periodicFlush).unref();
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#queue.length > 0;
  }

  write(data) {
    this.#checkUsable();
    if (this.contentMode === 'utf8') validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    const bytes = Buffer.from(data);
    if (this.maxLength > 0 && this.#length + bytes.length > this.maxLength) {
      this.emit('drop', data);
    } else {
      this.#chunks.push(bytes);
      this.#length += bytes.length;
      if (this.#length >= this.minLength) this.#startWriting();
    }
    return this.#length < Math.max(this.minLength, HIGH_WATER_MARK);
  }

  flush(callback = () => {}) {
    validateFunction(callback, 'cb');
    if (this.#destroyed) return callback(invalidState('Utf8Stream is destroyed'));
    this.#run(this.#writeAndSync(), (error) => process.nextTick(callback, ...(error ? [error] : [])));
  }

  flushSync() {
    this.#checkUsable();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    runSync(this.#writeAndSync());
  }

  reopen(file = this.#file) {
    this.#checkUsable();
    if (this.#file === undefined) {
      throw codedError(
        Error,
        'ERR_OPERATION_FAILED',
        'Operation failed: Unable to reopen a file descriptor; give the stream a path',
      );
    }
    if (!this.#ending) this.#open(file);
  }

  end() {
    this.#checkUsable();
    if (this.#ending) return;
    this.#ending = true;
    this.#run(this.#writeAtLeast(1), (error) => {
      if (error) this.emit('error', error);
      this.destroy();
    });
  }

  destroy() {
    if (this.#destroyed) return;
    this.#destroyed = true;
    this.#chunks = [];
    this.#length = 0;
    clearInterval(this.#timer);
    this.#run(this.#close(), (error) =>
      process.nextTick(() => {
        if (error) return this.emit('error', error);
        if (this.#ending) this.emit('finish');
        this.emit('close');
      }),
    );
  }

  [Symbol.dispose]() {
    this.destroy();
  }

  #checkUsable() {
    if (this.#destroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /** A trip through the caller's `fs`, or else Node's. */
  #call(name, ...args) {
    const find = (key) => this.#settings.fs[key] ?? require('fs')[key];
    return trip((done) => (done ? find(name)(...args, done) : find(`${name}Sync`)(...args)), []);
  }

  #run(job, done) {
    const finish = (error) => {
      this.#queue.shift();
      this.#queue[0]?.();
      done(error);
    };
    const begin = () => {
      if (!this.sync) return runWithCallback(job, finish);
      try {
        runSync(job);
      } catch (error) {
        return finish(error);
      }
      finish();
    };
    if (this.#queue.push(begin) === 1) begin();
  }

  #open(file) {
    this.#run(this.#switchTo(file), (error) => {
      if (error) this.emit('error', error);
      else if (this.sync) process.nextTick(() => this.emit('ready'));
      else this.emit('ready');
    });
  }

  *#switchTo(file) {
    if (this.mkdir) yield this.#call('mkdir', dirname(file), { recursive: true });
    const fd = yield this.#call('open', file, this.append ? 'a' : 'w', this.mode);
    const previous = this.#fd;
    this.#fd = fd;
    this.#file = file;
    if (previous >= 0) yield this.#call('close', previous);
  }

  #startWriting() {
    if (this.#drainQueued) return;
    this.#drainQueued = true;
    this.#run(this.#writeAtLeast(Math.max(1, this.minLength)), (error) => {
      this.#drainQueued = false;
      if (error) this.emit('error', error);
      else if (this.sync) process.nextTick(() => this.emit('drain'));
      else if (this.#length >= Math.max(1, this.minLength)) this.#startWriting();
      else if (!this.#ending) this.emit('drain');
    });
  }

  *#writeAtLeast(threshold) {
    while (this.#length >= threshold && this.#chunks.length > 0) {
      let count = 1;
      for (let size = this.#chunks[0].length; (size += this.#chunks[count]?.length) <= this.#settings.maxWrite;)
        count++;
      yield this.#writeWhole(Buffer.concat(this.#chunks.splice(0, count)));
    }
  }

  *#writeWhole(bytes) {
    while (bytes.length > 0) {
      let count;
      try {
        count = yield this.#call('write', this.#fd, bytes);
      } catch (error) {
        const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
        if (!isBusy || !this.#settings.retryEAGAIN(error, bytes.length, this.#length - bytes.length)) {
          this.#chunks.unshift(bytes); // A later flush may still succeed.
          throw error;
        }
        yield pause(BUSY_PAUSE_MILLIS);
        continue;
      }
      bytes = bytes.subarray(count);
      this.#length = Math.max(0, this.#length - count);
      this.emit('write', count);
    }
    if (this.fsync) yield this.#sync();
  }

  *#writeAndSync() {
    yield this.#writeAtLeast(1);
    if (!this.fsync) yield this.#sync();
  }

  *#sync() {
    try {
      yield this.#call('fsync', this.#fd);
    } catch (error) {
      // Pipes and terminals have nothing to sync.
      if (error.code !== 'EINVAL' && error.code !== 'EBADF') throw error;
    }
  }

  *#close() {
    if (this.#fd < 0) return;
    yield this.#sync();
    if (this.#fd !== 1 && this.#fd !== 2) yield this.#call('close', this.#fd);
  }
}

module.exports = Utf8Stream;
