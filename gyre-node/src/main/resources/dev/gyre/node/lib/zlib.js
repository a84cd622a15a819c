// node:zlib: for each format a stream, a function with a callback, and a synchronous one.
const { Buffer } = require('buffer');
const { isArrayBuffer } = require('internal/buffer/checks');
const { invalidArgType } = require('internal/errors');
const { validateFunction, validateUint32 } = require('internal/validators');
const constants = require('internal/zlib/constants');
const { brotliFormat, deflateFormat, zstdFormat } = require('internal/zlib/formats');
const { CodecStream, DeflateStream, tooLarge } = require('internal/zlib/stream');

const RESULT_NAMES = 'OK STREAM_END NEED_DICT ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR';

const withName = (name, value) => Object.defineProperty(value, 'name', { value: name });
const resultOf = (engine, buffer) => (engine._info ? { buffer, engine } : buffer);

/** Views the memory of any kind of bytes as a Buffer, and leaves other values alone. */
function asBuffer(data) {
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return isArrayBuffer(data) ? Buffer.from(data) : data;
}

function convertNow(engine, data) {
  const input = typeof data === 'string' ? Buffer.from(data) : asBuffer(data);
  if (!Buffer.isBuffer(input)) {
    throw invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
  }
  return resultOf(engine, engine._processChunk(input, engine._finishFlushFlag));
}

function convertLater(engine, data, callback) {
  validateFunction(callback, 'callback');
  const pieces = [];
  let size = 0;
  engine.on('data', (piece) => {
    pieces.push(piece);
    size += piece.length;
    if (size > engine._maxOutputLength) engine.destroy(tooLarge(engine));
  });
  engine.on('error', callback).on('end', () => {
    engine.close();
    callback(null, resultOf(engine, pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, size)));
  });
  engine.end(asBuffer(data));
}

function define(name, Base, format) {
  function Stream(options) {
    if (!(this instanceof Stream)) return new Stream(options);
    Base.call(this, format, options);
  }
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.setPrototypeOf(Stream, Base);
  const verb = name[0].toLowerCase() + name.slice(1);
  exports[name] = withName(name, Stream);
  exports[verb] = withName(verb, (data, options, callback) => {
    if (typeof options === 'function') convertLater(new Stream(), data, options);
    else convertLater(new Stream(options), data, callback);
  });
  exports[`${verb}Sync`] = withName(`${verb}Sync`, (data, options) => convertNow(new Stream(options), data));
  exports[`create${name}`] = withName(`create${name}`, (options) => new Stream(options));
}

define('Deflate', DeflateStream, deflateFormat('ZLIB', true));
define('Inflate', DeflateStream, deflateFormat('ZLIB', false));
define('Gzip', DeflateStream, deflateFormat('GZIP', true));
define('Gunzip', DeflateStream, deflateFormat('GZIP', false));
define('DeflateRaw', DeflateStream, deflateFormat('RAW', true));
define('InflateRaw', DeflateStream, deflateFormat('RAW', false));
define('Unzip', DeflateStream, deflateFormat('EITHER', false));
define('BrotliCompress', CodecStream, brotliFormat(true));
define('BrotliDecompress', CodecStream, brotliFormat(false));
define('ZstdCompress', CodecStream, zstdFormat(true));
define('ZstdDecompress', CodecStream, zstdFormat(false));

exports.crc32 = function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(value, 'value');
  return binding('zlib.Codec').crc32(typeof data === 'string' ? Buffer.from(data) : data, value);
};

const codes = {};
for (const name of RESULT_NAMES.split(' ').map((result) => `Z_${result}`)) {
  codes[name] = constants[name];
  codes[constants[name]] = name;
}
Object.defineProperties(exports, {
  constants: { enumerable: true, value: constants },
  codes: { enumerable: true, value: Object.freeze(codes) },
});
// Old programs find the constants on the module itself.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(exports, name, { value });
}
