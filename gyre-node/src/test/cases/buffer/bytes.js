const buffer = Buffer.from('one two one');
console.log(buffer.indexOf('one', 1), buffer.lastIndexOf('one', -4), buffer.indexOf(0x20), buffer.includes('three'));
console.log(buffer.indexOf('', 99), Buffer.from('\u0100\u0001', 'ucs2').indexOf('\u0101', 'ucs2'));
console.log([Buffer.of(200), Buffer.of(1, 2), Buffer.of(1), Buffer.of()].sort(Buffer.compare));

const view = buffer.subarray(-3);
view.fill('ab');
buffer.copy(buffer, 1, 0, 5);
console.log(buffer.toString(), view instanceof Buffer, view.map((byte) => byte + 1));
console.log(Buffer.concat([view, new Uint8Array([1])], 6), Buffer.from(JSON.parse(JSON.stringify(view))));

const shared = new SharedArrayBuffer(4);
Buffer.from(shared, 1).write('hey');
console.log(Buffer.from(shared).toString('utf8', 1), Buffer.alloc(60, 7));

const numbers = Buffer.alloc(8);
numbers.writeIntBE(-2, 0, 6);
console.log(numbers, numbers.readIntBE(0, 6), numbers.readUInt32LE(2), numbers.readInt16LE(4), numbers.readBigInt64BE());
numbers.writeDoubleLE(Math.PI);
console.log(numbers.swap64().readDoubleBE(), numbers.readFloatBE());

const misuses = [
  () => numbers.readUInt32BE(5),
  () => numbers.readUInt8(1.5),
  () => numbers.writeUInt8(256),
  () => numbers.writeBigUInt64LE(-1n),
  () => Buffer.alloc(1).readInt16LE(),
  () => Buffer.from(5),
  () => Buffer.alloc(2, 'zz', 'hex'),
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
