const { isArrayBuffer, isUint8Array } = require('internal/buffer/checks');
const { UTF8 } = require('internal/buffer/encodings');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

const errors = () => require('internal/errors');
const NOTHING = new Uint8Array(0);

class TextEncoder {
  #encoding = 'utf-8';

  get encoding() {
    return this.#encoding;
  }

  encode(input = '') {
    return new Uint8Array(UTF8.encode(`${input}`));
  }

  encodeInto(source, destination) {
    if (typeof source !== 'string') throw errors().invalidArgType('src', 'string', source);
    if (!isUint8Array(destination)) throw errors().invalidArgType('dest', 'Uint8Array', destination);
    const written = UTF8.write(source, destination, 0, destination.length);
    return { read: UTF8.decode(destination, 0, written).length, written };
  }
}

function bytesOf(input) {
  const isView = ArrayBuffer.isView(input);
  if (!isView && !isArrayBuffer(input)) {
    const expected = 'an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView';
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `The "list" argument must be ${expected}.`);
  }
  if ((isView ? input.buffer : input).detached) return NOTHING;
  return isView ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input);
}

function checkOptions(options) {
  if (options != null && Object(options) !== options) throw errors().invalidArgType('options', 'Object', options);
}

/** A function `(bytes, last)` that gives text, or undefined for invalid bytes if `fatal`. */
function openDecoder(charset, fatal) {
  if (charset === 'UTF-8' && !fatal) {
    const { StringDecoder } = require('string_decoder');
    const decoder = new StringDecoder();
    return (bytes, last) => (last ? decoder.end(bytes) : decoder.write(bytes));
  }
  const native = binding('buffer.Decoder');
  const handle = native.open(charset, fatal);
  return (bytes, last) => native.decode(handle, bytes, last);
}

class TextDecoder {
  #encoding = 'utf-8';
  #charset = 'UTF-8';
  #fatal;
  #ignoreBOM;
  #decode;
  #atStart = true;

  constructor(label = 'utf-8', options = undefined) {
    const name = `${label}`;
    checkOptions(options);
    if (name !== 'utf-8' && name !== 'utf8') {
      ({ encoding: this.#encoding, charset: this.#charset } = require('internal/text-labels').lookUp(name));
    }
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = NOTHING, options = undefined) {
    checkOptions(options);
    const last = !options?.stream;
    const text = (this.#decode ??= openDecoder(this.#charset, this.#fatal))(bytesOf(input), last);
    const dropsBom = this.#atStart && !this.#ignoreBOM && text?.[0] === '\ufeff' && this.#encoding.startsWith('utf-');
    this.#atStart = last || text === undefined || (this.#atStart && text === '');
    if (text !== undefined) return dropsBom ? text.slice(1) : text;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }
}

asWebInterface(TextEncoder);
asWebInterface(TextDecoder);
inspectAs(TextEncoder, (encoder) => pick(encoder, ['encoding']));
inspectAs(TextDecoder, (decoder) => pick(decoder, ['encoding', 'fatal', 'ignoreBOM']));

module.exports = { TextEncoder, TextDecoder };
