// Each format's options, and how its codec is opened.
const { isArrayBuffer } = require('internal/buffer/checks');
const { codedError, invalidArgType, notSupported, outOfRange } = require('internal/errors');
const { validateInteger, validateNumber } = require('internal/validators');
const constants = require('internal/zlib/constants');

const codecs = binding('zlib.Codec');

const NO_DICTIONARY = new Uint8Array(0);

/** An absent number and NaN both mean `otherwise`. */
function numberInRange(value, name, min, max, otherwise) {
  if (value === undefined || Number.isNaN(value)) return otherwise;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

const checkLevel = (value, name) => numberInRange(value, name, -1, 9, constants.Z_DEFAULT_LEVEL);
const checkStrategy = (value, name) => numberInRange(value, name, 0, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

function dictionaryOf({ dictionary = NO_DICTIONARY }) {
  if (ArrayBuffer.isView(dictionary) || isArrayBuffer(dictionary)) return dictionary;
  throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
}

/** Gives keys and values in turn. */
function parametersOf({ params }, largestKey, code, formatName) {
  const parameters = new Map();
  for (const [name, value] of Object.entries(params ?? {})) {
    const key = Number(name);
    if (!(key >= 0 && key <= largestKey) || parameters.has(key)) {
      throw codedError(RangeError, code, `${name} is not a valid ${formatName} parameter`);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'number', value);
    }
    parameters.set(key, Number(value));
  }
  return [...parameters].flat();
}

// A format has `flushes`, the meaning of each of its flush numbers; the numbers that flush() and end() use unless
// told otherwise; and `prepare(options, stream)`, which checks the options and returns a function that opens a codec.

function deflateFormat(container, compresses) {
  return {
    // The JDK has no Z_PARTIAL_FLUSH or Z_BLOCK. A sync flush does all that they promise.
    flushes: ['NONE', 'SYNC', 'SYNC', 'FULL', 'FINISH', 'SYNC'],
    fullFlush: constants.Z_FULL_FLUSH,
    finishFlush: constants.Z_FINISH,
    prepare(options, stream) {
      const fromHeader = !compresses && container !== 'RAW' && (options.windowBits ?? 0) === 0;
      const smallest = compresses && container === 'GZIP' ? 9 : 8;
      const windowBits = fromHeader ? 0 : numberInRange(options.windowBits, 'options.windowBits', smallest, 15, 15);
      stream._level = checkLevel(options.level, 'options.level');
      numberInRange(options.memLevel, 'options.memLevel', 1, 9);
      stream._strategy = checkStrategy(options.strategy, 'options.strategy');
      const dictionary = dictionaryOf(options);
      if (!compresses) return () => codecs.deflateDecoder(container, dictionary, windowBits);
      return () => codecs.deflateEncoder(container, dictionary, stream._level, stream._strategy, windowBits);
    },
  };
}

function brotliFormat(compresses) {
  return {
    flushes: ['NONE', 'SYNC', 'FINISH', 'SYNC'],
    fullFlush: constants.BROTLI_OPERATION_FLUSH,
    finishFlush: constants.BROTLI_OPERATION_FINISH,
    prepare(options) {
      const parameters = parametersOf(options, constants.BROTLI_PARAM_NDIRECT, 'ERR_BROTLI_INVALID_PARAM', 'Brotli');
      const largeWindow = compresses ? 'BROTLI_PARAM_LARGE_WINDOW' : 'BROTLI_DECODER_PARAM_LARGE_WINDOW';
      if (options.params?.[constants[largeWindow]]) throw notSupported(largeWindow);
      const dictionary = dictionaryOf(options);
      return () => (compresses ? codecs.brotliEncoder : codecs.brotliDecoder)(parameters, dictionary);
    },
  };
}

function zstdFormat(compresses) {
  return {
    flushes: ['NONE', 'SYNC', 'FINISH'],
    fullFlush: constants.ZSTD_e_flush,
    finishFlush: constants.ZSTD_e_end,
    prepare(options) {
      const largestKey = compresses ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax;
      const parameters = parametersOf(options, largestKey, 'ERR_ZSTD_INVALID_PARAM', 'zstd');
      const dictionary = dictionaryOf(options);
      const { pledgedSrcSize } = options;
      if (pledgedSrcSize !== undefined) validateInteger(pledgedSrcSize, 'options.pledgedSrcSize', 0);
      if (!compresses) return () => codecs.zstdDecoder(parameters, dictionary);
      return () => codecs.zstdEncoder(parameters, dictionary, pledgedSrcSize ?? -1);
    },
  };
}

module.exports = { brotliFormat, checkLevel, checkStrategy, deflateFormat, numberInRange, zstdFormat };
