const { Buffer } = require('buffer');
const { Readable } = require('stream');
const { fail } = require('internal/stream/lifecycle');
const { outOfRange } = require('internal/errors');
const { validateFunction, validateInteger } = require('internal/validators');
const { toOptions } = require('internal/fs/arguments');
const { attachFile, defineFileMethods, holdHandle, kCalls, whileInUse } = require('internal/fs/stream-file');

// A function and not a class, because packages call it on their own objects.
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = toOptions(given);
  const { start, end = Infinity } = options;
  if (options.highWaterMark === undefined) options.highWaterMark = 64 * 1024;
  attachFile(this, path, options, 'r');
  validateFunction(this[kCalls].read, 'options.fs.read');
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  holdHandle(this, options);
  Readable.call(this, options);
}
Object.setPrototypeOf(ReadStream.prototype, Readable.prototype);
Object.setPrototypeOf(ReadStream, Readable);
defineFileMethods(ReadStream, '_readableState');

ReadStream.prototype._read = function (size) {
  const wanted = Math.min(size, this.end + 1 - (this.pos ?? this.bytesRead));
  if (wanted <= 0) return void this.push(null);
  const buffer = Buffer.allocUnsafeSlow(wanted);
  const received = whileInUse(this, (error, count, filled = buffer) => {
    if (this.destroyed) return;
    if (error) return fail(this, error);
    if (count === 0) return void this.push(null);
    this.bytesRead += count;
    if (this.pos !== undefined) this.pos += count;
    // A short chunk is copied, so that it does not pin the whole buffer.
    this.push(count === filled.length ? filled : Buffer.from(filled.subarray(0, count)));
  });
  this[kCalls].read(this.fd, buffer, 0, wanted, this.pos, received);
};

ReadStream.prototype.close = function (callback) {
  if (typeof callback === 'function') require('stream').finished(this, callback);
  this.destroy();
};

module.exports = ReadStream;
