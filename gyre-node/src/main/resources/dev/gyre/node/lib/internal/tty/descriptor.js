const { codedError } = require('internal/errors');

/** Throws as Node does unless a tty stream can be made on `fd`. */
exports.checkDescriptor = (fd) => {
  if (fd >> 0 !== fd || fd < 0)
    throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  if (fd > 2 && !require('tty').isatty(fd)) {
    const message = 'TTY initialization failed: uv_tty_init returned EINVAL (invalid argument)';
    throw codedError(Error, 'ERR_TTY_INIT_FAILED', message, { errno: -22, syscall: 'uv_tty_init' });
  }
};
