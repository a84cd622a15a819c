const v8 = require('v8');

const attempt = (action) => {
  try {
    console.log(action());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
};

const plain = new v8.Serializer();
plain.writeHeader();
console.log(plain.writeValue({ 7: 'seven', '07': '中', wide: '中文', view: new Uint16Array([1, 2]) }));
plain.writeUint32(-1);
plain.writeUint64(0x80000001, 5);
plain.writeDouble(-0.25);
plain.writeRawBytes(new DataView(new Uint8Array([9, 8, 7]).buffer, 1));
const bytes = plain.releaseBuffer();
console.log(bytes.toString('hex'), plain.releaseBuffer().length);

const reader = new v8.Deserializer(bytes);
console.log(reader.getWireFormatVersion(), reader.readHeader(), reader.getWireFormatVersion(), reader.buffer === bytes);
console.log(reader.readValue(), reader.readUint32(), reader.readUint64(), reader.readDouble(), reader.readRawBytes(2));
for (const method of ['readUint32', 'readUint64', 'readDouble', 'readRawBytes']) attempt(() => reader[method](1));

class Sender extends v8.DefaultSerializer {
  _writeHostObject(view) {
    this.writeValue(`${view.length} long`);
    super._writeHostObject(view);
  }
  _getSharedArrayBufferId = () => 3;
  _getDataCloneError = (message) => new RangeError(`refused: ${message}`);
}
class Receiver extends v8.DefaultDeserializer {
  _readHostObject() {
    return { note: this.readValue(), view: super._readHostObject() };
  }
}
const [moved, text] = [new ArrayBuffer(4), Buffer.from('hi')];
const sender = new Sender();
sender.transferArrayBuffer(2, moved);
sender.writeHeader();
sender.writeValue([text, text, moved]);
const receiver = new Receiver(sender.releaseBuffer());
receiver.transferArrayBuffer(2, moved);
receiver.readHeader();
const [first, second, third] = receiver.readValue();
console.log(first, first === second, third === moved);
sender.writeValue(new SharedArrayBuffer(1));
console.log(sender.releaseBuffer());

attempt(() => sender.writeValue(Symbol('s')));
attempt(() => new v8.Serializer().writeValue(new SharedArrayBuffer(1)));
attempt(() => new v8.Serializer().writeRawBytes('text'));
attempt(() => new v8.Serializer().transferArrayBuffer(1, null));
attempt(() => new v8.Deserializer('text'));
attempt(() => new v8.Deserializer(Buffer.from('ff7f30', 'hex')).readHeader());
attempt(() => v8.deserialize(Buffer.from('ff0d42020102564200 02'.replace(' ', ''), 'hex')));
for (const opaque of [new WeakRef(text), new Intl.Collator()]) attempt(() => structuredClone(opaque));

for (const read of [() => 1, () => JSON.parse.missing.call()]) {
  const failing = Object.assign(new v8.Deserializer(v8.serialize(text)), { _readHostObject: read });
  failing.readHeader();
  attempt(() => {
    try {
      failing.readValue();
    } catch ({ name, code }) {
      return [name, code];
    }
  });
}
