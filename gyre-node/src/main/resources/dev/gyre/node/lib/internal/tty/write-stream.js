const { OutputStream } = require('internal/process/output');
const { colorDepthOf } = require('internal/tty/colors');
const { checkDescriptor } = require('internal/tty/descriptor');
const { validateInteger } = require('internal/validators');

const cursor = () => require('readline');

function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new WriteStream(fd);
  checkDescriptor(fd);
  OutputStream.call(this, fd);
  this._refreshSize();
}
Object.setPrototypeOf(WriteStream.prototype, OutputStream.prototype);
Object.setPrototypeOf(WriteStream, OutputStream);

Object.assign(WriteStream.prototype, {
  isTTY: true,

  getColorDepth: (env = process.env) => colorDepthOf(env),

  hasColors(count = 16, env = undefined) {
    if (typeof count === 'object' && count !== null && env === undefined) return colorDepthOf(count) >= 4;
    validateInteger(count, 'count', 2);
    return count <= 2 ** colorDepthOf(env ?? process.env);
  },

  _refreshSize() {
    const [columns, rows] = binding('process.Stdio').windowSize(this.fd) ?? [];
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows });
    this.emit('resize');
  },

  getWindowSize() {
    return [this.columns, this.rows];
  },

  cursorTo(x, y, callback) {
    return cursor().cursorTo(this, x, y, callback);
  },

  moveCursor(dx, dy, callback) {
    return cursor().moveCursor(this, dx, dy, callback);
  },

  clearLine(direction, callback) {
    return cursor().clearLine(this, direction, callback);
  },

  clearScreenDown(callback) {
    return cursor().clearScreenDown(this, callback);
  },
});

module.exports = { WriteStream };
