const { Writable } = require('stream');
const { codedError } = require('internal/errors');
const { validateBoolean, validateFunction } = require('internal/validators');
const { toOptions } = require('internal/fs/arguments');
const { attachFile, defineFileMethods, holdHandle, kCalls, whileInUse } = require('internal/fs/stream-file');

const FRUITLESS_WRITES_ALLOWED = 5;

// A function and not a class, because packages call it on their own objects.
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = toOptions(given);
  options.decodeStrings = true;
  attachFile(this, path, options, 'w');
  const { write, writev, fsync } = this[kCalls];
  if (write || !writev) validateFunction(write, 'options.fs.write');
  if (writev) validateFunction(writev, 'options.fs.writev');
  if (!write) this._write = null;
  if (!writev) this._writev = null;
  this.flush = options.flush ?? false;
  validateBoolean(this.flush, 'options.flush');
  if (this.flush) validateFunction(fsync, 'options.fs.fsync');
  this.bytesWritten = 0;
  holdHandle(this, options);
  Writable.call(this, options);
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}
Object.setPrototypeOf(WriteStream.prototype, Writable.prototype);
Object.setPrototypeOf(WriteStream, Writable);
defineFileMethods(WriteStream, '_writableState');

function withoutFirstBytes(buffers, count) {
  const rest = [];
  for (const buffer of buffers) {
    if (count < buffer.length) rest.push(count > 0 ? buffer.subarray(count) : buffer);
    count -= buffer.length;
  }
  return rest;
}

/** Calls `send` until it has taken every byte. */
function writeAll(stream, buffers, send, done, fruitless = 0) {
  send(buffers, (error, count) => {
    if (error?.code === 'EAGAIN') count = 0;
    else if (error) return done(error);
    if (stream.destroyed)
      return done(codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'));
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    const rest = withoutFirstBytes(buffers, count);
    if (rest.length === 0) return done();
    if (count === 0 && fruitless === FRUITLESS_WRITES_ALLOWED)
      return done(codedError(Error, 'ERR_SYSTEM_ERROR', 'A system error occurred: write failed'));
    writeAll(stream, rest, send, done, count === 0 ? fruitless + 1 : 0);
  });
}

WriteStream.prototype._write = function (chunk, _encoding, done) {
  const send = ([buffer], sent) => this[kCalls].write(this.fd, buffer, 0, buffer.length, this.pos, sent);
  writeAll(this, [chunk], send, whileInUse(this, done));
};

WriteStream.prototype._writev = function (entries, done) {
  const send = (buffers, sent) => this[kCalls].writev(this.fd, buffers, this.pos, sent);
  writeAll(
    this,
    entries.map((entry) => entry.chunk),
    send,
    whileInUse(this, done),
  );
};

WriteStream.prototype.close = function (callback) {
  if (callback && this.closed) return process.nextTick(callback);
  if (callback) this.on('close', callback);
  if (!this.autoClose) this.on('finish', this.destroy);
  this.end();
};

WriteStream.prototype.destroySoon = WriteStream.prototype.end;

module.exports = WriteStream;
