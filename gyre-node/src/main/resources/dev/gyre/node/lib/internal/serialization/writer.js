// Turns a graph of values into bytes.
const { Buffer } = require('buffer');
const {
  ERROR_CLASS,
  ERROR_PART,
  REGEXP_FLAG,
  TAG,
  VERSION,
  VIEW_CLASS,
  viewClassName,
} = require('internal/serialization/format');

const { brandOf, namedKeys } = binding('engine.Values');

const isIndex = (key) => key.charCodeAt(0) <= 0x39 && `${key >>> 0}` === key && key !== '4294967295';
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

const NO_BYTES = Buffer.alloc(0);
/** These have no brand, and a copy of their properties would be an empty object. */
const OPAQUE_CLASS = /^(WebAssembly\.|Intl\.|WeakRef$|FinalizationRegistry$)/;

function isOpaque(object) {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === null) return false;
  const tag = Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value;
  return typeof tag === 'string' && OPAQUE_CLASS.test(tag);
}

// Here process.env is a Proxy, and in Node it can be cloned.
function cloningBrandOf(object) {
  const brand = brandOf(object);
  if (brand === 'Object') return isOpaque(object) ? 'Opaque' : brand;
  return brand === 'Proxy' && object === process.env ? 'Object' : brand;
}

/** Subclasses say what becomes of host objects and shared memory, and which error a refusal is. */
class Writer {
  #bytes = Buffer.allocUnsafeSlow(128);
  #end = 0;
  #ids = new Map();

  /** The number of each ArrayBuffer that travels beside the bytes. */
  transferIds = new Map();

  header() {
    this.byte(TAG.version);
    this.byte(VERSION);
    return this;
  }

  /** A function that writes the object in a form of the subclass's own, or else undefined. */
  hostWriterOf(_object, _brand) {}

  sharedBufferId(buffer) {
    throw this.uncloneable(buffer);
  }

  refusal(message) {
    return new Error(message);
  }

  uncloneable(value) {
    const shown =
      typeof value === 'object' ? `#<${brandOf(value) === 'Proxy' ? 'Object' : classNameOf(value)}>` : String(value);
    return this.refusal(`${shown} could not be cloned.`);
  }

  /** Gives what has been written, and starts afresh. */
  finish() {
    const written = this.#bytes.subarray(0, this.#end);
    this.#bytes = NO_BYTES;
    this.#end = 0;
    return written;
  }

  #reserve(length) {
    const start = this.#end;
    this.#end += length;
    if (this.#end > this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.#end, this.#bytes.length * 2));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    return start;
  }

  byte(value) {
    const at = this.#reserve(1);
    this.#bytes[at] = value;
  }

  varint(value) {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.byte((rest & 0x7f) | 0x80);
    this.byte(rest);
  }

  raw(bytes) {
    const at = this.#reserve(bytes.length);
    this.#bytes.set(bytes, at);
  }

  #tagged(tag, count) {
    this.byte(tag);
    this.varint(count);
  }

  #double(tag, value) {
    this.byte(tag);
    const at = this.#reserve(8);
    this.#bytes.writeDoubleLE(value, at);
  }

  #string(text) {
    const isWide = /[^\0-\xff]/.test(text);
    const length = isWide ? text.length * 2 : text.length;
    // V8 starts wide characters at an even offset.
    if (isWide && (this.#end + 1 + Math.ceil((32 - Math.clz32(length)) / 7)) % 2 === 1) this.byte(TAG.padding);
    this.#tagged(isWide ? TAG.utf16 : TAG.latin1, length);
    const at = this.#reserve(length);
    this.#bytes.write(text, at, length, isWide ? 'utf16le' : 'latin1');
  }

  #bigint(tag, value) {
    const hex = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
    const words = Buffer.from(hex.padStart(Math.ceil(hex.length / 16) * 16, '0'), 'hex').reverse();
    this.#tagged(tag, words.length * 2 + (value < 0n ? 1 : 0));
    this.raw(words);
  }

  value(value) {
    switch (typeof value) {
      case 'string':
        return this.#string(value);
      case 'number':
        if (!Object.is(value | 0, value)) return this.#double(TAG.double, value);
        return this.#tagged(TAG.int32, ((value << 1) ^ (value >> 31)) >>> 0);
      case 'boolean':
        return this.byte(value ? TAG.true : TAG.false);
      case 'undefined':
        return this.byte(TAG.undefined);
      case 'bigint':
        return this.#bigint(TAG.bigint, value);
      case 'object':
        return value === null ? this.byte(TAG.null) : this.#object(value);
      default:
        throw this.uncloneable(value);
    }
  }

  #object(object) {
    if (this.#ids.has(object)) return this.#tagged(TAG.reference, this.#ids.get(object));
    const brand = cloningBrandOf(object);
    const writeHost = this.hostWriterOf(object, brand);
    // A view follows its buffer, and so has the later number.
    if (writeHost === undefined && ArrayBuffer.isView(object)) this.#object(object.buffer);
    this.#ids.set(object, this.#ids.size);
    if (writeHost === undefined) return this.#contents(object, brand);
    this.byte(TAG.host);
    return writeHost();
  }

  #contents(object, brand) {
    switch (brand) {
      case 'Object':
        this.byte(TAG.object);
        return this.#properties(object, Object.keys(object), TAG.objectEnd);
      case 'Array':
        return this.#array(object);
      case 'Map':
        return this.#collection(TAG.map, [...Map.prototype.entries.call(object)].flat(), TAG.mapEnd);
      case 'Set':
        return this.#collection(TAG.set, [...Set.prototype.values.call(object)], TAG.setEnd);
      case 'Date':
        return this.#double(TAG.date, Date.prototype.getTime.call(object));
      case 'RegExp':
        this.byte(TAG.regExp);
        this.#string(object.source);
        return this.varint([...object.flags].reduce((bits, flag) => bits | REGEXP_FLAG[flag], 0));
      case 'Boolean':
        return this.byte(Boolean.prototype.valueOf.call(object) ? TAG.boxedTrue : TAG.boxedFalse);
      case 'Number':
        return this.#double(TAG.boxedNumber, Number.prototype.valueOf.call(object));
      case 'BigInt':
        return this.#bigint(TAG.boxedBigint, BigInt.prototype.valueOf.call(object));
      case 'String':
        this.byte(TAG.boxedString);
        return this.#string(String.prototype.valueOf.call(object));
      case 'Error':
        return this.#error(object);
      case 'ArrayBuffer':
        return this.#buffer(object);
      case 'SharedArrayBuffer':
        return this.#tagged(TAG.sharedBuffer, this.sharedBufferId(object));
      case 'TypedArray':
      case 'DataView':
        this.#tagged(TAG.view, VIEW_CLASS[viewClassName(object)]);
        this.varint(object.byteOffset);
        this.varint(object.byteLength);
        return this.varint(0);
      default:
        throw this.uncloneable(object);
    }
  }

  #properties(object, keys, endTag) {
    let count = 0;
    for (const key of keys) {
      if (!Object.hasOwn(object, key)) continue; // An earlier getter deleted it.
      this.value(isIndex(key) ? Number(key) : key);
      this.value(object[key]);
      count++;
    }
    this.#tagged(endTag, count);
  }

  #array(array) {
    const { length } = array;
    let present = 0;
    while (present < length && Object.hasOwn(array, present)) present++;
    if (present < length) {
      this.#tagged(TAG.sparseArray, length);
      this.#properties(array, Object.keys(array), TAG.sparseArrayEnd);
    } else {
      this.#tagged(TAG.denseArray, length);
      for (let i = 0; i < length; i++) this.value(array[i]);
      const names = namedKeys(array).filter((key) => typeof key === 'string' && isEnumerable(array, key));
      this.#properties(array, names, TAG.denseArrayEnd);
    }
    this.varint(length);
  }

  #collection(tag, items, endTag) {
    this.byte(tag);
    for (const item of items) this.value(item);
    this.#tagged(endTag, items.length);
  }

  #buffer(buffer) {
    if (this.transferIds.has(buffer)) return this.#tagged(TAG.transferredBuffer, this.transferIds.get(buffer));
    if (buffer.detached) throw this.refusal('An ArrayBuffer is detached and could not be cloned.');
    this.#tagged(buffer.resizable ? TAG.resizableBuffer : TAG.buffer, buffer.byteLength);
    if (buffer.resizable) this.varint(buffer.maxByteLength);
    return this.raw(new Uint8Array(buffer));
  }

  #error(error) {
    const { name, stack } = error;
    const message = Object.getOwnPropertyDescriptor(error, 'message');
    const cause = Object.getOwnPropertyDescriptor(error, 'cause');
    this.byte(TAG.error);
    if (Object.hasOwn(ERROR_CLASS, name)) this.byte(ERROR_CLASS[name]);
    if (message && 'value' in message) this.#errorPart(ERROR_PART.message, `${message.value}`);
    if (typeof stack === 'string') this.#errorPart(ERROR_PART.stack, stack);
    if (cause && 'value' in cause) this.#errorPart(ERROR_PART.cause, cause.value);
    this.byte(ERROR_PART.end);
  }

  #errorPart(part, value) {
    this.byte(part);
    this.value(value);
  }
}

const classNameOf = (object) => Object.getPrototypeOf(object)?.constructor?.name || 'Object';

module.exports = { Writer };
