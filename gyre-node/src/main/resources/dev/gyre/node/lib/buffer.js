const { Buffer, PlainBuffer, fromString } = require('internal/buffer/allocation');
const checks = require('internal/buffer/checks');
const { MAX_STRING_LENGTH, UTF8, encodingNamed, findEncoding } = require('internal/buffer/encodings');
const { lazyProperties } = require('internal/lazy');

const { MAX_LENGTH, errors, validators, isArrayBuffer, checkBytes, checkOffset, checkView, outOfBounds } = checks;
const extras = () => require('internal/buffer/extras');
const SHORT_FILL = 256;
const fillBytes = Uint8Array.prototype.fill;

let inspectMaxBytes = 50;
let searchModule;
const searching = () => (searchModule ??= require('internal/buffer/search'));

/** An index as `slice` takes it: a negative one counts from the end. */
function relativeIndex(value, length) {
  const index = Math.trunc(value) || 0;
  return index < 0 ? Math.max(index + length, 0) : Math.min(index, length);
}

const clampedIndex = (value, length) => Math.min(Math.max(Math.trunc(value) || 0, 0), length);

function copyIndex(value, name) {
  const number = Math.floor(+value);
  const index = Number.isSafeInteger(number) ? number : 0;
  if (index < 0) throw errors().outOfRange(name, '>= 0', index);
  return index;
}

function checkText(text) {
  if (typeof text !== 'string')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
}

function repeatPattern(buffer, pattern, start, end) {
  buffer.set(pattern.subarray(0, end - start), start);
  for (let done = pattern.length; start + done < end; done *= 2) {
    // `set` moves a block of memory, where `copyWithin` and `fill` go byte by byte.
    buffer.set(buffer.subarray(start, Math.min(start + done, end - done)), start + done);
  }
}

Object.assign(Buffer, {
  isBuffer(value) {
    return value instanceof Buffer;
  },

  compare(buf1, buf2) {
    checkBytes(buf1, 'buf1');
    checkBytes(buf2, 'buf2');
    return searching().compare(buf1, buf2);
  },

  isEncoding(name) {
    return typeof name === 'string' && findEncoding(name) !== undefined;
  },

  byteLength(value, encoding) {
    if (typeof value === 'string') return ((encoding && findEncoding(encoding)) || UTF8).byteLength(value);
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
    throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
});

const proto = Object.assign(Buffer.prototype, require('internal/buffer/numbers'), {
  toString(encodingName, start, end) {
    const { length } = this;
    const from = start === undefined ? 0 : clampedIndex(start, length);
    const to = end === undefined ? length : clampedIndex(end, length);
    return from < to ? encodingNamed(encodingName).decode(this, from, to) : '';
  },

  write(text, offset, length, encodingName) {
    if (typeof offset === 'string' && length === undefined) [offset, encodingName] = [0, offset];
    else if (typeof length === 'string') [length, encodingName] = [undefined, length];
    const start = offset === undefined ? 0 : offset;
    checkOffset(start, 'offset', this.length);
    let room = this.length - start;
    if (offset !== undefined && length !== undefined) {
      checkOffset(length, 'length', this.length);
      room = Math.min(room, length);
    }
    const encoding = encodingName ? encodingNamed(encodingName) : UTF8;
    checkText(text);
    return encoding.write(text, this, start, room);
  },

  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = undefined) {
    if (!ArrayBuffer.isView(this)) checkBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
    const at = copyIndex(targetStart, 'targetStart');
    const from = copyIndex(sourceStart, 'sourceStart');
    const size = this.byteLength;
    if (from > size) throw errors().outOfRange('sourceStart', `>= 0 && <= ${size}`, from);
    const to = sourceEnd === undefined ? size : Math.min(copyIndex(sourceEnd, 'sourceEnd'), size);
    const count = Math.min(to - from, target.byteLength - at);
    if (count <= 0) return 0;
    const destination = new Uint8Array(target.buffer, target.byteOffset + at, count);
    destination.set(new Uint8Array(this.buffer, this.byteOffset + from, count));
    return count;
  },

  fill(value, offset, end, encodingName) {
    let pattern = value;
    if (typeof value === 'string') {
      if (typeof offset === 'string') return proto.fill.call(this, value, 0, undefined, offset);
      if (typeof end === 'string') return proto.fill.call(this, value, offset, undefined, end);
      if (encodingName != null) validators().validateString(encodingName, 'encoding');
      const encoding = encodingName ? encodingNamed(encodingName) : UTF8;
      pattern = value === '' ? 0 : fromString(value, encoding);
    }
    const start = offset === undefined ? 0 : offset;
    const stop = offset === undefined || end === undefined ? this.length : end;
    checkOffset(start, 'offset');
    checkOffset(stop, 'end', this.length);
    if (start >= stop) return this;
    if (stop > this.byteLength) throw outOfBounds();
    if (!ArrayBuffer.isView(pattern)) {
      if (stop - start <= SHORT_FILL) return fillBytes.call(this, pattern, start, stop);
      pattern = new Uint8Array(SHORT_FILL).fill(pattern);
    }
    if (pattern.byteLength === 0) throw errors().invalidArgValue('value', value);
    repeatPattern(this, new Uint8Array(pattern.buffer, pattern.byteOffset, pattern.byteLength), start, stop);
    return this;
  },

  subarray(start, end) {
    const { length } = this;
    const from = relativeIndex(start, length);
    const to = end === undefined ? length : relativeIndex(end, length);
    return new PlainBuffer(this.buffer, this.byteOffset + from, to > from ? to - from : 0);
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  equals(otherBuffer) {
    checkBytes(otherBuffer, 'otherBuffer');
    return this.byteLength === otherBuffer.byteLength && searching().compare(this, otherBuffer) === 0;
  },

  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    return searching().compareRanges(this, target, targetStart, targetEnd, sourceStart, sourceEnd);
  },

  indexOf: function indexOf(value, byteOffset, encoding) {
    return searching().search(this, value, byteOffset, encoding, 1);
  },

  lastIndexOf: function lastIndexOf(value, byteOffset, encoding) {
    return searching().search(this, value, byteOffset, encoding, -1);
  },

  includes(value, byteOffset, encoding) {
    return searching().search(this, value, byteOffset, encoding, 1) !== -1;
  },

  swap16() {
    return extras().reverseEach(this, 2);
  },

  swap32() {
    return extras().reverseEach(this, 4);
  },

  swap64() {
    return extras().reverseEach(this, 8);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  inspect(depth, options) {
    return extras().describe(this, inspectMaxBytes, options);
  },
});

proto.toLocaleString = proto.toString;
proto[Symbol.for('nodejs.util.inspect.custom')] = proto.inspect;

for (const [alias, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(proto, alias, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}

// `utf8Slice`, `hexWrite` and the like are undocumented, but packages call them for speed.
for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  const encoding = findEncoding(name);
  const refusesExcessRoom = encoding.charactersPerByte === 1;
  proto[`${name}Slice`] = function (start = 0, end = this.byteLength) {
    checkView(this, 'buffer');
    if (start < 0 || Math.max(start, end) > this.byteLength) {
      throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    }
    return start < end ? encoding.decode(this, start | 0, end | 0) : '';
  };
  proto[`${name}Write`] = function (text, offset = 0, length = this.byteLength - offset) {
    checkText(text);
    const room = this.byteLength - offset;
    if (offset < 0 || room < 0) throw outOfBounds('offset');
    if (length < 0 || (refusesExcessRoom && length > room)) throw outOfBounds('length');
    return encoding.write(text, this, offset | 0, Math.min(length, room) | 0);
  };
}

module.exports = {
  Buffer,
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    validators().validateNumber(count, 'INSPECT_MAX_BYTES', 0);
    inspectMaxBytes = count;
  },
};

lazyProperties(
  module.exports,
  {
    SlowBuffer: () => extras().SlowBuffer,
    transcode: () => extras().transcode,
    isUtf8: () => extras().isUtf8,
    isAscii: () => extras().isAscii,
    btoa: () => extras().btoa,
    atob: () => extras().atob,
    Blob: () => require('internal/blob').Blob,
    File: () => require('internal/blob').File,
    resolveObjectURL: () => require('internal/blob').resolveObjectURL,
  },
  { enumerable: true },
);
