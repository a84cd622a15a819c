const { Socket } = require('net');
const { StreamHandle } = require('internal/net/stream-handle');
const { checkDescriptor } = require('internal/tty/descriptor');

const native = binding('process.Stdio');

function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return new ReadStream(fd, options);
  checkDescriptor(fd);
  const handle = new StreamHandle(fd === 0 ? native.openInput() : native.openTerminal(fd), true);
  // Reading ahead would take keys that were typed for the next program.
  Socket.call(this, { readableHighWaterMark: 0, handle, manualStart: true, ...options });
  this.fd = fd;
  this.isRaw = false;
  this.isTTY = true;
}
Object.setPrototypeOf(ReadStream.prototype, Socket.prototype);
Object.setPrototypeOf(ReadStream, Socket);

ReadStream.prototype.setRawMode = function setRawMode(mode) {
  try {
    if (this._handle) native.setRawMode(this._handle.native, Boolean(mode));
    this.isRaw = Boolean(mode);
  } catch ({ errno, code }) {
    this.emit('error', Object.assign(new Error(`setRawMode ${code}`), { errno, code, syscall: 'setRawMode' }));
  }
  return this;
};

module.exports = { ReadStream };
