// Node words a socket's failures differently from a file's: "connect ECONNREFUSED 127.0.0.1:80".
const { codedError } = require('internal/errors');

const describe = (code) => binding('net.Stream').describeError(code);
const place = (address, port) => (port > 0 ? `${address}:${port}` : address);

function systemError(code, syscall, detail = '') {
  const error = new Error(`${syscall} ${code}${detail}`);
  return Object.assign(error, { errno: describe(code).errno, code, syscall });
}

// A refusal by the policy has no errno, and is passed on as it is.
const isSystemFailure = (cause) => typeof cause.errno === 'number';

function socketError(cause, syscall) {
  return isSystemFailure(cause) ? systemError(cause.code, syscall) : cause;
}

function addressError(cause, syscall, address, port) {
  if (!isSystemFailure(cause)) return cause;
  const error = systemError(cause.code, syscall, address ? ` ${place(address, port)}` : '');
  error.address = address;
  if (port) error.port = port;
  return error;
}

function listenError(cause, address, port) {
  if (!isSystemFailure(cause)) return cause;
  const where = address ? ` ${place(address, port)}` : '';
  const error = systemError(cause.code, 'listen', `: ${describe(cause.code).description}${where}`);
  error.address = address;
  if (port) error.port = port;
  return error;
}

const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
const addressBlocked = (ip) => codedError(Error, 'ERR_IP_BLOCKED', `IP(${ip}) is blocked by net.BlockList`);
const invalidIp = (ip) => codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${ip}`);

module.exports = { addressBlocked, addressError, invalidIp, listenError, socketClosed, socketError, systemError };
