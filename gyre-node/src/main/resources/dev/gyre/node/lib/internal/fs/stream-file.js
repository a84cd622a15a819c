// What a read stream and a write stream have in common: a file to open, use and close.
const { codedError, invalidArgType, invalidThis } = require('internal/errors');
const { validateFunction, validateInteger } = require('internal/validators');
const { toFd, toPath, unwrapUrl } = require('internal/fs/arguments');

/** The functions through which a stream reaches its file: `fs`, the caller's, or a handle's. */
const kCalls = Symbol('kFs');
/** Set while a read or write is under way, to the list of what waits for it. */
const kWaiting = Symbol('kWaiting');

/** Presents a FileHandle as the callback functions of `fs`. */
function callsOfHandle(stream, handle) {
  const release = require('internal/fs/file-handle').hold(handle);
  handle.once('close', () => (stream.destroyed ? release() : stream.close()));
  const report = (promise, done, pick) => promise.then((result) => done(null, ...pick(result)), done);
  const written = (result) => [result.bytesWritten];
  return {
    read: (_fd, buffer, offset, length, position, done) =>
      report(handle.read(buffer, offset, length, position), done, (result) => [result.bytesRead, result.buffer]),
    write: (_fd, buffer, offset, length, position, done) =>
      report(handle.write(buffer, offset, length, position), done, written),
    writev: (_fd, buffers, position, done) => report(handle.writev(buffers, position), done, written),
    fsync: (_fd, done) => report(handle.sync(), done, () => []),
    close(_fd, done) {
      release();
      report(handle.close(), done, () => []);
    },
  };
}

/** Sets the properties that say which file `stream` has. `options` is the stream's own copy. */
function attachFile(stream, path, options, defaultFlags) {
  const { fd, start } = options;
  stream[kCalls] = options.fs || require('fs');
  if (fd == null) {
    validateFunction(stream[kCalls].open, 'options.fs.open');
    stream.fd = null;
    stream.path = unwrapUrl(path);
    stream.flags = options.flags === undefined ? defaultFlags : options.flags;
    stream.mode = options.mode === undefined ? 0o666 : options.mode;
    if (!options.fs || typeof stream.path !== 'string') toPath(path);
  } else if (typeof fd === 'number') {
    stream.fd = toFd(fd);
  } else if (fd instanceof require('internal/fs/file-handle').FileHandle) {
    if (options.fs)
      throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
    stream.fd = toFd(fd.fd);
  } else {
    throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  }
  options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
  if (options.autoDestroy) validateFunction(stream[kCalls].close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = start;
  stream.pos = start;
}

/** Takes hold of a FileHandle. This comes last, so that a stream that was refused holds nothing. */
function holdHandle(stream, { fd }) {
  if (typeof fd === 'object' && fd !== null) stream[kCalls] = callsOfHandle(stream, fd);
}

/** Old subclasses, graceful-fs's among them, open the file themselves and say so only by an event. */
function awaitOwnOpen(stream, done) {
  const ownEmit = Object.getOwnPropertyDescriptor(stream, 'emit');
  const { emit } = stream;
  stream.emit = function (event, ...args) {
    if (event === 'open' || event === 'error') {
      if (ownEmit) Object.defineProperty(stream, 'emit', ownEmit);
      else delete stream.emit;
      if (event === 'error') return done(args[0]);
      done();
    }
    return emit.call(this, event, ...args);
  };
  stream.open();
}

/** Gives `done` to a read or write, so that the file is not closed under it. */
function whileInUse(stream, done) {
  const waiting = (stream[kWaiting] = []);
  return (error, ...results) => {
    stream[kWaiting] = undefined;
    done(error, ...results);
    for (const resume of waiting) resume(error);
  };
}

function closeFile(stream, error, done) {
  const { fd } = stream;
  if (typeof fd !== 'number') return done(error);
  const close = (failure) => {
    stream[kCalls].close(fd, (closeError) => done(closeError || failure));
    stream.fd = null;
  };
  if (stream.flush) stream[kCalls].fsync(fd, (syncError) => close(syncError || error));
  else close(error);
}

/** Adds opening and closing to a stream class whose state is in the property `stateKey`. */
function defineFileMethods(Stream, stateKey) {
  let warned = false;
  function open() {
    if (!warned) process.emitWarning(`${Stream.name}.prototype.open() is deprecated`, 'DeprecationWarning', 'DEP0135');
    warned = true;
  }

  function stateOf(stream) {
    if (!(stream instanceof Stream)) throw invalidThis(Stream.name);
    return stream[stateKey];
  }

  Object.assign(Stream.prototype, {
    open,
    _construct(done) {
      if (typeof this.fd === 'number') return done();
      if (this.open !== open) return awaitOwnOpen(this, done);
      this[kCalls].open(this.path, this.flags, this.mode, (error, fd) => {
        if (error) return done(error);
        this.fd = fd;
        done();
        this.emit('open', fd);
        this.emit('ready');
      });
    },
    _destroy(error, done) {
      if (this[kWaiting]) this[kWaiting].push((failure) => closeFile(this, error || failure, done));
      else closeFile(this, error, done);
    },
  });
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
  });
}

module.exports = { kCalls, attachFile, holdHandle, whileInUse, defineFileMethods };
