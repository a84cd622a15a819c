// Turning what users give into bytes, and results into what they asked for.
const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');

const BYTE_SOURCES = ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

function isArrayBuffer(value) {
  const tag = Object.prototype.toString.call(value);
  return tag === '[object ArrayBuffer]' || tag === '[object SharedArrayBuffer]';
}

const isBinary = (value) => ArrayBuffer.isView(value) || isArrayBuffer(value);

/** Returns a Buffer that shares the memory of binary data, or holds encoded text. */
function toBytes(value, name, encoding, expected = BYTE_SOURCES) {
  if (typeof value === 'string') return Buffer.from(value, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  if (value instanceof Buffer) return value;
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (isArrayBuffer(value)) return Buffer.from(value);
  throw invalidArgType(name, expected, value);
}

/** As toBytes(), for the data of an update(), which may not be a bare ArrayBuffer. */
function toData(value, encoding, name = 'data') {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return toBytes(value, name, encoding);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** Returns an ArrayBuffer from a binding as a Buffer, or as text if an encoding is named. */
function encode(memory, encoding) {
  const bytes = Buffer.from(memory);
  return Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes;
}

/** Adapts a Node-style callback to a binding's, which gives `(error, result)`. */
function relay(callback, convert = encode) {
  return (error, result) => (error ? callback(error) : callback(null, convert(result)));
}

module.exports = { encode, isArrayBuffer, isBinary, relay, toBytes, toData };
