// Searching in Buffers, and comparing them.
const { PlainBuffer } = require('internal/buffer/allocation');
const { errors, isUint8Array, checkBytes, checkOffset, checkView } = require('internal/buffer/checks');
const { UTF16LE, encodingNamed, findEncoding } = require('internal/buffer/encodings');

const native = binding('buffer.Scan');

function bytesOf(value, encodingName) {
  if (typeof value === 'string') return new PlainBuffer(encodingNamed(encodingName).encode(value));
  if (isUint8Array(value)) return value;
  throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
}

/** Looks forwards if `direction` is 1, and backwards if it is -1. */
function search(buffer, value, byteOffset, encodingName, direction) {
  checkView(buffer, 'buffer');
  if (typeof byteOffset === 'string') return search(buffer, value, undefined, byteOffset, direction);
  const needle = typeof value === 'number' ? undefined : bytesOf(value, encodingName);
  const size = buffer.byteLength;
  const last = size - (needle?.length ?? 1);

  let from = Math.trunc(+byteOffset);
  if (Number.isNaN(from)) from = direction > 0 ? 0 : size;
  else if (from < 0) from += size;
  if (last === size) return Math.min(Math.max(from, 0), size);
  from = direction > 0 ? Math.max(from, 0) : Math.min(from, last);
  if (from < 0 || from > last) return -1;

  if (needle === undefined) return native.findByte(buffer, value, from, direction);
  if (encodingName === undefined || findEncoding(encodingName) !== UTF16LE) {
    return native.find(buffer, needle, from, direction);
  }
  return needle.length < 2 ? -1 : native.find(buffer, needle.subarray(0, needle.length & ~1), from & ~1, direction * 2);
}

function compareRanges(source, target, targetStart = 0, targetEnd, sourceStart = 0, sourceEnd = source.length) {
  checkBytes(target, 'target');
  if (targetEnd === undefined) targetEnd = target.length;
  checkOffset(targetStart, 'targetStart');
  checkOffset(targetEnd, 'targetEnd', target.length);
  checkOffset(sourceStart, 'sourceStart');
  checkOffset(sourceEnd, 'sourceEnd', source.length);
  return native.compare(source.subarray(sourceStart, sourceEnd), target.subarray(targetStart, targetEnd));
}

module.exports = { search, compareRanges, compare: native.compare };
