// The errors that `rm` and `cp` raise themselves, which Node dresses as a failed system call.
const { codedError } = require('internal/errors');

const ERRNO = { EEXIST: 17, ENOTDIR: 20, EISDIR: 21, EINVAL: 22 };

module.exports = function systemError(code, summary, { cause, message, syscall, path }) {
  const info = { code: cause, message, path, syscall, errno: ERRNO[cause] };
  const text = `${summary}: ${syscall} returned ${cause} (${message}) ${path}`;
  const error = codedError(Error, code, text, { info, errno: info.errno, syscall, path });
  return Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
};
