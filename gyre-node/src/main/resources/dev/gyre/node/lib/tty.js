const { lazyProperties } = require('internal/lazy');

exports.isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd <= 0x7fffffff && binding('process.Stdio').isTerminal(fd);

lazyProperties(exports, {
  ReadStream: () => require('internal/tty/read-stream').ReadStream,
  WriteStream: () => require('internal/tty/write-stream').WriteStream,
});
