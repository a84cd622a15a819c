// Buffer's readers and writers of numbers. The common widths are spelled out, so that the JIT sees constants.
const { errors, validators, outOfBounds } = require('internal/buffer/checks');

const scratch = new DataView(new ArrayBuffer(8));

function refuse(value, name, min, max) {
  validators().validateNumber(value, name);
  if (Math.floor(value) !== value) throw errors().outOfRange(name, 'an integer', value);
  throw max < 0 ? outOfBounds() : errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

function checkSpan(buffer, at, width) {
  if (typeof at !== 'number' || buffer[at] === undefined || at + width > buffer.length) {
    refuse(at, 'offset', 0, buffer.length - width);
  }
}

function checkWidth(width) {
  if (!Number.isInteger(width) || width < 1 || width > 6) refuse(width, 'byteLength', 1, 6);
}

function checkValue(value, min, max, width) {
  if (!(value < min || value > max)) return;
  const n = typeof min === 'bigint' ? 'n' : '';
  const limit = `2${n} ** ${width * 8 - (min < 0 ? 1 : 0)}${n}`;
  const range = width > 4 ? `>= ${min < 0 ? `-(${limit})` : `0${n}`} and < ${limit}` : `>= ${min} and <= ${max}`;
  throw errors().outOfRange('value', range, value);
}

function get8(buffer, at) {
  checkSpan(buffer, at, 1);
  return buffer[at];
}

function get16(buffer, at, little) {
  checkSpan(buffer, at, 2);
  return little ? buffer[at] | (buffer[at + 1] << 8) : (buffer[at] << 8) | buffer[at + 1];
}

function get32(buffer, at, little) {
  checkSpan(buffer, at, 4);
  if (little) return buffer[at] | (buffer[at + 1] << 8) | (buffer[at + 2] << 16) | (buffer[at + 3] << 24);
  return (buffer[at] << 24) | (buffer[at + 1] << 16) | (buffer[at + 2] << 8) | buffer[at + 3];
}

function getInteger(buffer, at, width, little, signed) {
  if (at === undefined) validators().validateNumber(at, 'offset');
  checkWidth(width);
  checkSpan(buffer, at, width);
  let value = 0;
  for (let i = 0; i < width; i++) value = value * 256 + buffer[little ? at + width - 1 - i : at + i];
  return signed && value >= 2 ** (width * 8 - 1) ? value - 2 ** (width * 8) : value;
}

/** Copies a number's bytes into `scratch`, most significant first. */
function load(buffer, at, width, little) {
  checkSpan(buffer, at, width);
  for (let i = 0; i < width; i++) scratch.setUint8(little ? width - 1 - i : i, buffer[at + i]);
  return scratch;
}

function store(buffer, at, width, little) {
  checkSpan(buffer, at, width);
  for (let i = 0; i < width; i++) buffer[at + i] = scratch.getUint8(little ? width - 1 - i : i);
  return at + width;
}

function putInteger(buffer, value, at, width, little, min, max) {
  const number = +value;
  checkValue(number, min, max, width);
  checkSpan(buffer, at, width);
  for (let i = 0; i < width; i++) {
    buffer[little ? at + i : at + width - 1 - i] = i < 4 ? number >> (i * 8) : Math.floor(number / 2 ** (i * 8));
  }
  return at + width;
}

function putAnyWidth(buffer, value, at, width, little, signed) {
  checkWidth(width);
  const min = signed ? -(2 ** (width * 8 - 1)) : 0;
  return putInteger(buffer, value, at, width, little, min, min + 2 ** (width * 8) - 1);
}

function putBigInt(buffer, value, at, little, min) {
  checkValue(value, min, min + 0xffffffffffffffffn, 8);
  scratch.setBigUint64(0, value * 1n);
  return store(buffer, at, 8, little);
}

function putFloat(buffer, value, at, width, little) {
  if (width === 4) scratch.setFloat32(0, value);
  else scratch.setFloat64(0, value);
  return store(buffer, at, width, little);
}

// prettier-ignore
const methods = {
  readUInt8(at = 0) { return get8(this, at); },
  readUInt16LE(at = 0) { return get16(this, at, true); },
  readUInt16BE(at = 0) { return get16(this, at, false); },
  readUInt32LE(at = 0) { return get32(this, at, true) >>> 0; },
  readUInt32BE(at = 0) { return get32(this, at, false) >>> 0; },
  readUIntLE(at, width) { return getInteger(this, at, width, true, false); },
  readUIntBE(at, width) { return getInteger(this, at, width, false, false); },
  readInt8(at = 0) { return (get8(this, at) << 24) >> 24; },
  readInt16LE(at = 0) { return (get16(this, at, true) << 16) >> 16; },
  readInt16BE(at = 0) { return (get16(this, at, false) << 16) >> 16; },
  readInt32LE(at = 0) { return get32(this, at, true); },
  readInt32BE(at = 0) { return get32(this, at, false); },
  readIntLE(at, width) { return getInteger(this, at, width, true, true); },
  readIntBE(at, width) { return getInteger(this, at, width, false, true); },
  readBigUInt64LE(at = 0) { return load(this, at, 8, true).getBigUint64(0); },
  readBigUInt64BE(at = 0) { return load(this, at, 8, false).getBigUint64(0); },
  readBigInt64LE(at = 0) { return load(this, at, 8, true).getBigInt64(0); },
  readBigInt64BE(at = 0) { return load(this, at, 8, false).getBigInt64(0); },
  readFloatLE(at = 0) { return load(this, at, 4, true).getFloat32(0); },
  readFloatBE(at = 0) { return load(this, at, 4, false).getFloat32(0); },
  readDoubleLE(at = 0) { return load(this, at, 8, true).getFloat64(0); },
  readDoubleBE(at = 0) { return load(this, at, 8, false).getFloat64(0); },

  writeUInt8(value, at = 0) { return putInteger(this, value, at, 1, true, 0, 0xff); },
  writeUInt16LE(value, at = 0) { return putInteger(this, value, at, 2, true, 0, 0xffff); },
  writeUInt16BE(value, at = 0) { return putInteger(this, value, at, 2, false, 0, 0xffff); },
  writeUInt32LE(value, at = 0) { return putInteger(this, value, at, 4, true, 0, 0xffffffff); },
  writeUInt32BE(value, at = 0) { return putInteger(this, value, at, 4, false, 0, 0xffffffff); },
  writeUIntLE(value, at, width) { return putAnyWidth(this, value, at, width, true, false); },
  writeUIntBE(value, at, width) { return putAnyWidth(this, value, at, width, false, false); },
  writeInt8(value, at = 0) { return putInteger(this, value, at, 1, true, -0x80, 0x7f); },
  writeInt16LE(value, at = 0) { return putInteger(this, value, at, 2, true, -0x8000, 0x7fff); },
  writeInt16BE(value, at = 0) { return putInteger(this, value, at, 2, false, -0x8000, 0x7fff); },
  writeInt32LE(value, at = 0) { return putInteger(this, value, at, 4, true, -0x80000000, 0x7fffffff); },
  writeInt32BE(value, at = 0) { return putInteger(this, value, at, 4, false, -0x80000000, 0x7fffffff); },
  writeIntLE(value, at, width) { return putAnyWidth(this, value, at, width, true, true); },
  writeIntBE(value, at, width) { return putAnyWidth(this, value, at, width, false, true); },
  writeBigUInt64LE(value, at = 0) { return putBigInt(this, value, at, true, 0n); },
  writeBigUInt64BE(value, at = 0) { return putBigInt(this, value, at, false, 0n); },
  writeBigInt64LE(value, at = 0) { return putBigInt(this, value, at, true, -0x8000000000000000n); },
  writeBigInt64BE(value, at = 0) { return putBigInt(this, value, at, false, -0x8000000000000000n); },
  writeFloatLE(value, at = 0) { return putFloat(this, value, at, 4, true); },
  writeFloatBE(value, at = 0) { return putFloat(this, value, at, 4, false); },
  writeDoubleLE(value, at = 0) { return putFloat(this, value, at, 8, true); },
  writeDoubleBE(value, at = 0) { return putFloat(this, value, at, 8, false); },
};

for (const name of Object.keys(methods)) {
  if (name.includes('UInt')) methods[name.replace('UInt', 'Uint')] = methods[name];
}

module.exports = methods;
