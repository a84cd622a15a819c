// Turning what users give into bytes, and results into what they asked for.
const { Buffer } = require('buffer');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const { untimedAtFirst } = require('internal/first-call');

const BYTE_SOURCES = ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

function isArrayBuffer(value) {
  const tag = Object.prototype.toString.call(value);
  return tag === '[object ArrayBuffer]' || tag === '[object SharedArrayBuffer]';
}

const isBinary = (value) => ArrayBuffer.isView(value) || isArrayBuffer(value);

/** Returns a Buffer that shares the memory of binary data, or holds encoded text. */
function toBytes(value, name, encoding, expected = BYTE_SOURCES) {
  if (typeof value === 'string') return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  if (value instanceof Buffer) return value;
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (isArrayBuffer(value)) return Buffer.from(value);
  throw invalidArgType(name, expected, value);
}

/** As toBytes(), for the data of an update(): no bare ArrayBuffer, and an unknown encoding is UTF-8. */
function toData(value, encoding, name = 'data') {
  if (ArrayBuffer.isView(value)) return toBytes(value, name);
  if (typeof value === 'string') {
    if (!Buffer.isEncoding(encoding)) return Buffer.from(value);
    if (value.length % 2 === 1 && encoding.toLowerCase() === 'hex') {
      throw invalidArgValue('encoding', encoding, `is invalid for data of length ${value.length}`);
    }
    return Buffer.from(value, encoding);
  }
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

module.exports = {
  encode: untimedAtFirst(encode),
  isArrayBuffer,
  isBinary,
  relay,
  toBytes,
  toData: untimedAtFirst(toData),
};
