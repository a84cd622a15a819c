// The classes of node:v8 through which a program takes part in serialization.
const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { Reader, malformed } = require('internal/serialization/reader');
const { bytesOf, numberOfView, viewOf } = require('internal/serialization/standalone');
const { Writer } = require('internal/serialization/writer');

const { brandOf } = binding('engine.Values');

const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function checkedBytes(view, name) {
  if (!ArrayBuffer.isView(view)) throw wrongType(`${name} must be a TypedArray or a DataView`);
  return bytesOf(view);
}

class OwnedWriter extends Writer {
  viewsAreHostObjects = false;

  constructor(owner) {
    super();
    this.owner = owner;
  }

  hostWriterOf(object) {
    if (!this.viewsAreHostObjects || !ArrayBuffer.isView(object)) return undefined;
    if (typeof this.owner._writeHostObject !== 'function') throw this.uncloneable(object);
    return () => this.owner._writeHostObject(object);
  }

  sharedBufferId(buffer) {
    if (typeof this.owner._getSharedArrayBufferId !== 'function') throw this.uncloneable(buffer);
    return this.owner._getSharedArrayBufferId(buffer) >>> 0;
  }

  refusal(message) {
    return this.owner._getDataCloneError(message);
  }
}

class OwnedReader extends Reader {
  buffers = new Map();
  #thrownByOwner = new Set();

  constructor(bytes, owner) {
    super(bytes);
    this.owner = owner;
  }

  hostObject() {
    if (typeof this.owner._readHostObject !== 'function') throw malformed();
    try {
      const object = this.owner._readHostObject();
      if (Object(object) !== object) throw new TypeError('readHostObject must return an object');
      return object;
    } catch (error) {
      this.#thrownByOwner.add(error);
      throw error;
    }
  }

  isProgramsError(error) {
    return this.#thrownByOwner.has(error);
  }

  attachedBuffer(id) {
    if (!this.buffers.has(id)) throw malformed();
    return this.buffers.get(id);
  }
}

class Serializer {
  #writer = new OwnedWriter(this);

  writeHeader() {
    this.#writer.header();
  }

  writeValue(value) {
    this.#writer.value(value);
    return true;
  }

  releaseBuffer() {
    return this.#writer.finish();
  }

  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (brandOf(arrayBuffer) !== 'ArrayBuffer') throw wrongType('arrayBuffer must be an ArrayBuffer');
    this.#writer.transferIds.set(arrayBuffer, number);
  }

  writeUint32(value) {
    this.#writer.varint(value >>> 0);
  }

  writeUint64(high, low) {
    let rest = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    for (; rest > 0x7fn; rest >>= 7n) this.#writer.byte(Number(rest & 0x7fn) | 0x80);
    this.#writer.byte(Number(rest));
  }

  writeDouble(value) {
    const bytes = Buffer.alloc(8);
    bytes.writeDoubleLE(value);
    this.#writer.raw(bytes);
  }

  writeRawBytes(source) {
    this.#writer.raw(checkedBytes(source, 'source'));
  }

  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#writer.viewsAreHostObjects = Boolean(flag);
  }
}
Serializer.prototype._getDataCloneError = Error;

class Deserializer {
  #reader;
  #hasHeader = false;

  constructor(buffer) {
    this.#reader = new OwnedReader(checkedBytes(buffer, 'buffer'), this);
    this.buffer = buffer;
  }

  readHeader() {
    this.#reader.header();
    return (this.#hasHeader = true);
  }

  getWireFormatVersion() {
    return this.#hasHeader ? this.#reader.version : 0;
  }

  readValue() {
    return this.#reader.foreignValue();
  }

  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!['ArrayBuffer', 'SharedArrayBuffer'].includes(brandOf(arrayBuffer))) {
      throw wrongType('arrayBuffer must be an ArrayBuffer or SharedArrayBuffer');
    }
    this.#reader.buffers.set(number, arrayBuffer);
  }

  #take(length, what) {
    try {
      return this.#reader.raw(length >= 0 ? length : Infinity);
    } catch {
      throw new Error(`Read${what}() failed`);
    }
  }

  #varint(what) {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const [byte] = this.#take(1, what);
      if (shift < 64n) value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return [value >> 32n, value].map((half) => Number(BigInt.asUintN(32, half)));
    }
  }

  readUint32() {
    return this.#varint('Uint32')[1];
  }

  readUint64() {
    return this.#varint('Uint64');
  }

  readDouble() {
    return this.#take(8, 'Double').readDoubleLE();
  }

  readRawBytes(length) {
    return this.#take(Math.trunc(length) || 0, 'RawBytes');
  }
}

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  _writeHostObject(view) {
    if (!ArrayBuffer.isView(view)) {
      throw this._getDataCloneError(`Unserializable host object: ${require('util').inspect(view)}`);
    }
    this.writeUint32(numberOfView(view));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    return viewOf(this.readUint32(), this.readRawBytes(this.readUint32()));
  }
}

module.exports = { DefaultDeserializer, DefaultSerializer, Deserializer, Serializer };
