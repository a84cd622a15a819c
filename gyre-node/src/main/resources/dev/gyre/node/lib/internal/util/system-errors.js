const { outOfRange } = require('internal/errors');
const { validateNumber, validateOneOf } = require('internal/validators');

const getSystemErrorMap = () => new Map(binding('util.ErrorCodes').entries());
let known;

function lookUp(errno) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange('err', 'a negative integer', errno);
  return (known ??= getSystemErrorMap()).get(errno) ?? Array(2).fill(`Unknown system error ${errno}`);
}

const getSystemErrorName = (err) => lookUp(err)[0];
const getSystemErrorMessage = (err) => lookUp(err)[1];

function _errnoException(errno, syscall, detail) {
  const code = getSystemErrorName(errno);
  return Object.assign(new Error(`${syscall} ${code}${detail ? ` ${detail}` : ''}`), { errno, code, syscall });
}

function _exceptionWithHostPort(errno, syscall, address, port, local) {
  const place = port > 0 ? `${address}:${port}` : (address ?? '');
  const error = _errnoException(errno, syscall, local ? `${place} - Local (${local})`.trimStart() : place);
  return Object.assign(error, port ? { address, port } : { address });
}

function convertProcessSignalToExitCode(signalCode) {
  const { signals } = require('internal/os-constants');
  validateOneOf(signalCode, 'signalCode', Object.keys(signals));
  return 128 + signals[signalCode];
}

module.exports = {
  _errnoException,
  _exceptionWithHostPort,
  convertProcessSignalToExitCode,
  getSystemErrorMap,
  getSystemErrorMessage,
  getSystemErrorName,
};
