// Values as bytes that need nothing beside them, for v8.serialize() and for other processes. As in Node, a view is
// written with only the bytes that it covers, and a Buffer stays a Buffer.
const { Buffer } = require('buffer');
const { viewClassName } = require('internal/serialization/format');
const { Reader } = require('internal/serialization/reader');
const { Writer } = require('internal/serialization/writer');

const VIEW_NUMBERS = (
  'Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array ' +
  'DataView Buffer BigInt64Array BigUint64Array Float16Array'
).split(' ');

const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const numberOfView = (view) => VIEW_NUMBERS.indexOf(Buffer.isBuffer(view) ? 'Buffer' : viewClassName(view));

/** The view has a copy of the bytes. */
function viewOf(number, bytes) {
  const { buffer } = new Uint8Array(bytes);
  const name = VIEW_NUMBERS[number];
  return name === 'Buffer' ? Buffer.from(buffer) : new globalThis[name](buffer);
}

class StandaloneWriter extends Writer {
  hostWriterOf(object) {
    return ArrayBuffer.isView(object) ? () => this.view(object) : undefined;
  }

  view(view) {
    this.varint(numberOfView(view));
    this.varint(view.byteLength);
    this.raw(bytesOf(view));
  }
}

class StandaloneReader extends Reader {
  hostObject() {
    return viewOf(this.varint(), this.raw(this.varint()));
  }
}

function serialize(value, writer = new StandaloneWriter()) {
  writer.header().value(value);
  return writer.finish();
}

const deserialize = (view) => new StandaloneReader(bytesOf(view)).header().foreignValue();

module.exports = { StandaloneReader, StandaloneWriter, bytesOf, deserialize, numberOfView, serialize, viewOf };
