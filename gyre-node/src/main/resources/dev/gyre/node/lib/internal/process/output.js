const { Writable } = require('stream');

const native = binding('Process');

/** A stream that has written each chunk to its descriptor by the time write() returns. */
function OutputStream(fd, options) {
  Writable.call(this, { ...options, decodeStrings: false });
  this.fd = fd;
  this.readable = false;
}
Object.setPrototypeOf(OutputStream.prototype, Writable.prototype);
Object.setPrototypeOf(OutputStream, Writable);

Object.assign(OutputStream.prototype, {
  _write(chunk, encoding, done) {
    const isEncoded = typeof chunk === 'string' && encoding !== 'utf8';
    const data = isEncoded ? require('buffer').Buffer.from(chunk, encoding) : chunk;
    try {
      if (this.fd === 1 || this.fd === 2) native.write(this.fd, data);
      else require('fs').writeFileSync(this.fd, data);
    } catch (error) {
      if (error.syscall === undefined) throw error;
      // Node words the failure of a file as `fs` does, and that of anything else as `net` does.
      const isFile = binding('process.Stdio').kindOf(this.fd) === 'FILE';
      done(isFile ? error : require('internal/process/signals').shortError(error, 'write'));
      return;
    }
    done();
  },

  // In Node these streams are sockets. With nothing ever queued, they cannot keep the loop alive.
  ref() {
    return this;
  },
  unref() {
    return this;
  },
});

module.exports = { OutputStream };
