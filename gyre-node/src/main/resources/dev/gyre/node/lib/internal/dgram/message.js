// The arguments of socket.send().
const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validators');
const { validatePort } = require('internal/net/arguments');

const DATA_TYPES = ['string', 'Buffer', 'TypedArray', 'DataView'];

const isData = (value) => typeof value === 'string' || ArrayBuffer.isView(value);
const alreadyConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');

function toBuffer(data) {
  if (!isData(data)) throw invalidArgType('buffer', DATA_TYPES, data);
  return typeof data === 'string' ? Buffer.from(data) : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

function slice(data, offset, length) {
  const bytes = toBuffer(data);
  const [start, end] = [offset >>> 0, (offset >>> 0) + (length >>> 0)];
  if (end > bytes.length) {
    const culprit = start > bytes.length ? 'offset' : 'length';
    throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${culprit}" is outside of buffer bounds`);
  }
  return bytes.subarray(start, end);
}

function join(data) {
  if (!Array.isArray(data)) return toBuffer(data);
  if (!data.every(isData)) throw invalidArgType('buffer list arguments', DATA_TYPES, data);
  return Buffer.concat(data.map(toBuffer));
}

/** Reads `(data[, offset, length][, port][, address][, callback])`. */
function readMessage([data, ...rest], isConnected) {
  const hasRange = isConnected ? typeof rest[1] === 'number' : rest[3] || (rest[2] && typeof rest[2] !== 'function');
  const bytes = hasRange ? slice(data, rest[0], rest[1]) : join(data);
  const tail = rest.slice(hasRange ? 2 : 0);
  const callback = tail.find((argument) => typeof argument === 'function');
  const [port, address] = callback ? tail.slice(0, tail.indexOf(callback)) : tail;
  if (isConnected) {
    if (port || address) throw alreadyConnected();
    return { bytes, callback };
  }
  const number = validatePort(port, 'Port', false);
  if (address != null) validateString(address, 'address');
  return { bytes, port: number, address, callback };
}

module.exports = { alreadyConnected, readMessage };
