// Rebuilds the values that writer.js, or V8, turned into bytes.
const { Buffer } = require('buffer');
const { ERROR_CLASS, ERROR_PART, REGEXP_FLAG, TAG, VERSION, VIEW_CLASS } = require('internal/serialization/format');

const OLDEST_VERSION = 13;

const classesByCode = (table) => new Map(Object.entries(table).map(([name, code]) => [code, globalThis[name]]));
const ERRORS = classesByCode(ERROR_CLASS);
const VIEWS = classesByCode(VIEW_CLASS);

const malformed = (options) => new Error('Unable to deserialize cloned data.', options);

function define(object, key, value, enumerable = true) {
  // Assigning is much faster, but would run an inherited setter such as __proto__.
  if (enumerable && !(key in object)) object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/** Subclasses supply whatever travelled beside the bytes. */
class Reader {
  #bytes;
  #at = 0;
  #objects = [];

  version = VERSION;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  header() {
    if (this.#bytes[this.#at++] === TAG.version) this.version = this.varint();
    else this.version = 0;
    if (this.version < OLDEST_VERSION || this.version > VERSION) {
      throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
    }
    return this;
  }

  hostObject() {
    throw malformed();
  }

  attachedBuffer(_id) {
    throw malformed();
  }

  isProgramsError(_error) {
    return false;
  }

  #skip(length) {
    if (length > this.#bytes.length - this.#at) throw malformed();
    this.#at += length;
    return this.#at - length;
  }

  #byte() {
    return this.#bytes[this.#skip(1)];
  }

  varint() {
    let value = 0;
    for (let weight = 1; ; weight *= 0x80) {
      const byte = this.#byte();
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
  }

  raw(length) {
    return this.#bytes.subarray(this.#skip(length), this.#at);
  }

  #double() {
    return this.#bytes.readDoubleLE(this.#skip(8));
  }

  #text(encoding) {
    return this.#bytes.toString(encoding, this.#skip(this.varint()), this.#at);
  }

  #bigint() {
    const header = this.varint();
    const size = BigInt(
      `0x0${Buffer.from(this.raw(header >>> 1))
        .reverse()
        .toString('hex')}`,
    );
    return header & 1 ? -size : size;
  }

  /** Passes over the tag if it comes next. */
  #take(tag) {
    if (this.#bytes[this.#at] !== tag) return false;
    this.#at++;
    return true;
  }

  #remember(object) {
    this.#objects.push(object);
    return object;
  }

  /** The value in bytes that came from outside. Whatever is wrong with them, the error is the same. */
  foreignValue() {
    try {
      return this.value();
    } catch (cause) {
      throw this.isProgramsError(cause) ? cause : malformed({ cause });
    }
  }

  value() {
    const tag = this.#byte();
    switch (tag) {
      case TAG.latin1:
        return this.#text('latin1');
      case TAG.int32: {
        const zigzag = this.varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case TAG.utf16:
        return this.#text('utf16le');
      case TAG.utf8:
        return this.#text('utf8');
      case TAG.double:
        return this.#double();
      case TAG.uint32:
        return this.varint();
      case TAG.true:
      case TAG.false:
        return tag === TAG.true;
      case TAG.null:
        return null;
      case TAG.undefined:
        return undefined;
      case TAG.bigint:
        return this.#bigint();
      case TAG.padding:
        return this.value();
      default: {
        const object = this.#object(tag);
        return this.#take(TAG.view) ? this.#view(object) : object;
      }
    }
  }

  #object(tag) {
    switch (tag) {
      case TAG.object:
        return this.#properties(this.#remember({}), TAG.objectEnd);
      case TAG.denseArray:
      case TAG.sparseArray:
        return this.#array(tag === TAG.denseArray);
      case TAG.reference: {
        const object = this.#objects[this.varint()];
        if (object === undefined) throw malformed();
        return object;
      }
      case TAG.map:
        return this.#collection(new Map(), TAG.mapEnd, (map) => map.set(this.value(), this.value()));
      case TAG.set:
        return this.#collection(new Set(), TAG.setEnd, (set) => set.add(this.value()));
      case TAG.error:
        return this.#error();
      case TAG.host: {
        // Its number comes before those of the values inside it.
        const id = this.#objects.push(undefined) - 1;
        return (this.#objects[id] = this.hostObject());
      }
      default:
        return this.#remember(this.#leaf(tag));
    }
  }

  #leaf(tag) {
    switch (tag) {
      case TAG.date:
        return new Date(this.#double());
      case TAG.regExp: {
        const [source, bits] = [this.value(), this.varint()];
        return new RegExp(
          source,
          Object.keys(REGEXP_FLAG)
            .filter((flag) => bits & REGEXP_FLAG[flag])
            .join(''),
        );
      }
      case TAG.boxedTrue:
      case TAG.boxedFalse:
        return Object(tag === TAG.boxedTrue);
      case TAG.boxedNumber:
        return Object(this.#double());
      case TAG.boxedBigint:
        return Object(this.#bigint());
      case TAG.boxedString:
        return Object(this.value());
      case TAG.buffer:
      case TAG.resizableBuffer: {
        const length = this.varint();
        const options = tag === TAG.buffer ? undefined : { maxByteLength: this.varint() };
        const contents = this.raw(length);
        const buffer = new ArrayBuffer(length, options);
        new Uint8Array(buffer).set(contents);
        return buffer;
      }
      case TAG.transferredBuffer:
      case TAG.sharedBuffer:
        return this.attachedBuffer(this.varint());
      default:
        throw malformed();
    }
  }

  #properties(object, endTag) {
    while (!this.#take(endTag)) define(object, this.value(), this.value());
    this.varint();
    return object;
  }

  #array(isDense) {
    const array = this.#remember([]);
    const length = this.varint();
    for (let i = 0; isDense && i < length; i++) {
      if (!this.#take(TAG.hole)) array[i] = this.value();
    }
    this.#properties(array, isDense ? TAG.denseArrayEnd : TAG.sparseArrayEnd);
    array.length = this.varint();
    return array;
  }

  #collection(collection, endTag, readItem) {
    this.#remember(collection);
    while (!this.#take(endTag)) readItem(collection);
    this.varint();
    return collection;
  }

  #view(buffer) {
    const [View, offset, byteLength] = [VIEWS.get(this.varint()), this.varint(), this.varint()];
    const tracksLength = this.version > OLDEST_VERSION && this.varint() & 1;
    if (View === undefined) throw malformed();
    return this.#remember(
      new View(buffer, offset, tracksLength ? undefined : byteLength / (View.BYTES_PER_ELEMENT ?? 1)),
    );
  }

  #error() {
    const Class = ERRORS.has(this.#bytes[this.#at]) ? ERRORS.get(this.#byte()) : Error;
    const error = this.#remember(new Class());
    define(error, 'stack', undefined, false);
    while (!this.#take(ERROR_PART.end)) {
      const code = this.#byte();
      const name = Object.keys(ERROR_PART).find((part) => ERROR_PART[part] === code);
      if (name === undefined) throw malformed();
      define(error, name, this.value(), false);
    }
    return error;
  }
}

module.exports = { Reader, malformed };
