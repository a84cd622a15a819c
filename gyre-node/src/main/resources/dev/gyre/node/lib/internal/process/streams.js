// process.stdin, process.stdout and process.stderr.
const native = binding('Process');

/** Output is written before write() returns, so none is lost at exit and the order among streams holds. */
function createOutput(fd) {
  const { OutputStream } = require('internal/process/output');
  const stream = native.isTerminal(fd) ? new (require('tty').WriteStream)(fd) : new OutputStream(fd);
  if (stream.isTTY) process.on('SIGWINCH', () => stream._refreshSize());
  return asStandard(stream);
}

/** The descriptor stays open, so the stream comes back to life after an error or a destroy(). */
function asStandard(stream) {
  return Object.assign(stream, {
    _isStdio: true,
    destroySoon: stream.destroy,
    _destroy(error, done) {
      done(error);
      this._undestroy();
    },
  });
}

function openInput() {
  const kind = binding('process.Stdio').kindOf(0);
  if (kind === 'FILE') return require('fs').createReadStream(null, { fd: 0, autoClose: false });
  if (kind === 'TERMINAL') return new (require('tty').ReadStream)(0);
  const { StreamHandle } = require('internal/net/stream-handle');
  const handle = new StreamHandle(binding('process.Stdio').openInput(), true);
  return new (require('net').Socket)({ handle, writable: false, manualStart: true });
}

function createStdin() {
  const stdin = openInput();
  stdin.fd = 0;
  // A socket reads ahead while paused, which would keep the program waiting for input that it does not want.
  stdin.on('pause', () =>
    process.nextTick(() => {
      if (!stdin._handle?.reading || stdin.readableFlowing) return;
      stdin._readableState.reading = false;
      stdin._handle.readStop();
    }),
  );
  return stdin;
}

module.exports = { createOutput, createStdin };
