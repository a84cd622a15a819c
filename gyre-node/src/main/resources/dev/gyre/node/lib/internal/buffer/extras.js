// The parts of `buffer` that few programs use.
const { Buffer } = require('internal/buffer/allocation');
const { checkBytes, isArrayBuffer } = require('internal/buffer/checks');
const { LATIN1, findEncoding } = require('internal/buffer/encodings');
const { warnOnce, warnOutsidePackages } = require('internal/deprecation');
const { codedError, invalidArgType, missingArgs } = require('internal/errors');

function warnOfConstructor() {
  warnOutsidePackages(
    'DEP0005',
    'Buffer() is deprecated due to security and usability issues. ' +
      'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.',
  );
}

function SlowBuffer(size) {
  warnOnce('DEP0030', 'SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()');
  return Buffer.allocUnsafeSlow(size);
}
Object.setPrototypeOf(SlowBuffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);

const UNMAPPABLE = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu };

function transcode(source, fromEncoding, toEncoding) {
  checkBytes(source, 'source');
  if (source.length === 0) return Buffer.alloc(0);
  const [from, to] = [fromEncoding, toEncoding].map((name) => findEncoding(name || 'utf8'));
  if (!(from?.charactersPerByte <= 1 && to?.charactersPerByte <= 1)) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno: 1 });
  }
  const text = (from.name === 'ascii' ? LATIN1 : from).decode(source, 0, source.length);
  return Buffer.from(to.encode(to.name in UNMAPPABLE ? text.replace(UNMAPPABLE[to.name], '?') : text));
}

function checkedInput(input) {
  const isTypedArray = ArrayBuffer.isView(input) && !(input instanceof DataView);
  if (!isTypedArray && !isArrayBuffer(input)) {
    throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
  }
  if ((isTypedArray ? input.buffer : input).detached) {
    throw codedError(Error, 'ERR_INVALID_STATE', 'Cannot validate on a detached buffer');
  }
  return input;
}

function isUtf8(input) {
  return binding('buffer.Scan').isUtf8(checkedInput(input));
}

function isAscii(input) {
  return binding('buffer.Scan').isAscii(checkedInput(input));
}

function invalidCharacter(message = 'Invalid character') {
  const { DOMException } = require('internal/dom-exception');
  return new DOMException(message, 'InvalidCharacterError');
}

function btoa(input) {
  if (arguments.length === 0) throw missingArgs('input');
  const text = `${input}`;
  if (/[^\0-\xff]/.test(text)) throw invalidCharacter();
  return Buffer.from(text, 'latin1').toString('base64');
}

function atob(input) {
  if (arguments.length === 0) throw missingArgs('input');
  const padded = `${input}`.replace(/[\t\n\f\r ]/g, '');
  const digits = padded.length % 4 === 0 ? padded.replace(/==?$/, '') : padded;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1) throw invalidCharacter('The string to be decoded is not correctly encoded.');
  return Buffer.from(digits, 'base64').toString('latin1');
}

function reverseEach(buffer, width) {
  if (buffer.length % width !== 0) {
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${width * 8}-bits`);
  }
  for (let start = 0; start < buffer.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--) {
      const byte = buffer[low];
      buffer[low] = buffer[high];
      buffer[high] = byte;
    }
  }
  return buffer;
}

/** `<Buffer 01 02>`, with any properties that were added to it. */
function describe(buffer, maxBytes, options) {
  const shown = Math.min(maxBytes, buffer.length);
  const hidden = buffer.length - shown;
  let text = buffer.hexSlice(0, shown).replace(/..(?!$)/g, '$& ');
  if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;

  // Listing the keys lists every index, which is too slow for a large Buffer.
  const keys = options && buffer.length <= 4096 ? Reflect.ownKeys(buffer).slice(buffer.length) : [];
  const added = keys.filter((key) => options.showHidden || Object.prototype.propertyIsEnumerable.call(buffer, key));
  if (added.length > 0) {
    const properties = Object.fromEntries(added.map((key) => [key, buffer[key]]));
    const listed = require('util').inspect(properties, { ...options, breakLength: Infinity, compact: true });
    text += `${buffer.length > 0 ? ', ' : ''}${listed.slice(2, -2)}`;
  }
  return `<${buffer.constructor?.name ?? 'Buffer'} ${text}>`;
}

module.exports = { warnOfConstructor, SlowBuffer, transcode, isUtf8, isAscii, btoa, atob, reverseEach, describe };
