// read, write, readv and writev, in all the forms that their arguments take. Each returns a job
// that gives the count of bytes.
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue, outOfRange } = require('internal/errors');
const { validateInt32, validateInteger, validateObject } = require('internal/validators');
const { toFd } = require('internal/fs/arguments');
const { finished, trip } = require('internal/fs/jobs');
const trips = require('internal/fs/trips');
const files = binding('fs.Files');

const { CURRENT_POSITION } = trips;
const VIEW_TYPES = ['Buffer', 'TypedArray', 'DataView'];
const DEFAULT_READ_BYTES = 16384;
const LAST_POSITION = 2n ** 63n - 1n;

function toReadPosition(position, length) {
  if (position == null) return CURRENT_POSITION;
  if (typeof position === 'number') {
    validateInteger(position, 'position', -1);
  } else if (typeof position !== 'bigint') {
    throw invalidArgType('position', ['integer', 'bigint'], position);
  } else if (position < -1n || position > LAST_POSITION - BigInt(length)) {
    throw outOfRange('position', `>= -1 && <= ${LAST_POSITION - BigInt(length)}`, position);
  }
  return position;
}

const toWritePosition = (position) => (Number.isSafeInteger(position) && position >= 0 ? position : CURRENT_POSITION);

/** Spells out the short forms of an asynchronous read: no buffer, or options that may hold one. */
function withBuffer(args) {
  const [first] = args;
  if (ArrayBuffer.isView(first)) return args;
  if (first != null) validateObject(first, 'options');
  const { buffer = Buffer.alloc(DEFAULT_READ_BYTES) } = first ?? {};
  return [buffer, first ?? null];
}

/** The range is `offset, length, position`, or one object of options. */
function read(fd, buffer, ...range) {
  if (!ArrayBuffer.isView(buffer)) throw invalidArgType('buffer', VIEW_TYPES, buffer);
  let [offset, length, position] = range;
  if (range.length <= 1) {
    if (offset != null) validateObject(offset, 'options');
    ({ offset = 0, length = buffer.byteLength - offset, position } = offset ?? {});
  }
  fd = toFd(fd);
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  length |= 0;
  position = toReadPosition(position, length);
  if (length === 0) return finished(0);
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) throw outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
  return trips.read(fd, buffer, offset, length, position);
}

/** The synchronous form takes any object, even null, for options. */
const readSync = (fd, buffer, ...range) => read(fd, buffer, ...(typeof range[0] === 'object' ? [range[0]] : range));

function writeText(fd, text, position, encoding) {
  if (typeof encoding === 'string' && encoding.toLowerCase() === 'hex' && text.length % 2 !== 0) {
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${text.length}`);
  }
  const bytes = Buffer.from(text, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  return trips.write(fd, bytes, 0, bytes.length, toWritePosition(position));
}

function write(fd, data, offset, length, position) {
  fd = toFd(fd);
  if (typeof data === 'string') return writeText(fd, data, offset, length);
  if (!ArrayBuffer.isView(data)) throw invalidArgType('buffer', ['string', ...VIEW_TYPES], data);
  if (typeof offset === 'object') ({ offset, length, position } = offset ?? {});
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  if (offset > data.byteLength) throw outOfRange('offset', `<= ${data.byteLength}`, offset);
  const room = data.byteLength - offset;
  if (typeof length !== 'number') length = room;
  if (length > room) throw outOfRange('length', `<= ${room}`, length);
  if (length < 0) throw outOfRange('length', '>= 0', length);
  validateInt32(length, 'length', 0);
  return trips.write(fd, data, offset, length, toWritePosition(position));
}

const vectored = (call) => (fd, buffers, position) => {
  fd = toFd(fd);
  if (!Array.isArray(buffers) || !Array.from(buffers).every(ArrayBuffer.isView)) {
    throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  }
  return buffers.length === 0 ? finished(0) : trip(call, [fd, buffers, toWritePosition(position)]);
};

module.exports = { withBuffer, read, readSync, write, readv: vectored(files.readv), writev: vectored(files.writev) };
