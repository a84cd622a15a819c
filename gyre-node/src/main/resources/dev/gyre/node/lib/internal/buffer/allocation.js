// Where Buffers come from: the class itself and the pool that small ones share.
const checks = require('internal/buffer/checks');
const { UTF8, encodingNamed } = require('internal/buffer/encodings');

const { errors, checkSize, checkBytes, checkOffset, isArrayBuffer, isUint8Array, outOfBounds } = checks;

/** Makes Buffers with Uint8Array's constructor, since `Buffer`'s own is deprecated and slow. */
class PlainBuffer extends Uint8Array {
  constructor(source, offset, length) {
    super(source, offset, length);
  }
}

function Buffer(value, encodingOrOffset, length) {
  require('internal/buffer/extras').warnOfConstructor();
  if (typeof value !== 'number') return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return Buffer.alloc(value);
}

Buffer.prototype = PlainBuffer.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: PlainBuffer, configurable: true });
Buffer.poolSize = 8192;

const pools = new WeakSet();
let pool = new ArrayBuffer(0);
let poolUsed = 0;

const fitsPool = (size) => size > 0 && size < Buffer.poolSize >>> 1;

function makeRoom(size) {
  if (size <= pool.byteLength - poolUsed) return;
  pool = new ArrayBuffer(Buffer.poolSize);
  poolUsed = 0;
  pools.add(pool);
}

/** Pieces start at multiples of 8, so that any typed array can be laid over one. */
function takeFromPool(size) {
  const piece = new PlainBuffer(pool, poolUsed, size);
  poolUsed += (size + 7) & ~7;
  return piece;
}

function allocate(size) {
  if (!fitsPool(size)) return new PlainBuffer(size);
  makeRoom(size);
  return takeFromPool(size);
}

function fromString(text, encoding) {
  // Three bytes a character is the most that any encoding takes, and spares measuring a short text.
  const size = text.length < 256 ? text.length * 3 : encoding.byteLength(text);
  if (!fitsPool(size)) return new PlainBuffer(encoding.encode(text));
  makeRoom(size);
  return takeFromPool(encoding.write(text, pool, poolUsed, size));
}

function fromArrayBuffer(memory, byteOffset, length) {
  const offset = +byteOffset || 0;
  if (offset > memory.byteLength) throw outOfBounds('offset');
  if (length === undefined) return new PlainBuffer(memory, offset);
  const size = Math.max(+length || 0, 0);
  if (size > memory.byteLength - offset) throw outOfBounds('length');
  return new PlainBuffer(memory, offset, size);
}

function fromArrayLike(source) {
  const { length } = source;
  if (typeof length !== 'number' || !(length >= 1)) return new PlainBuffer(0);
  const buffer = allocate(Math.trunc(length));
  buffer.set(source);
  return buffer;
}

function fromObject(value, encodingOrOffset, length) {
  if (isArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
  const inner = value.valueOf && value.valueOf();
  if (inner != null && inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
    return Buffer.from(inner, encodingOrOffset, length);
  }
  if (value.length !== undefined || isArrayBuffer(value.buffer)) return fromArrayLike(value);
  if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
  const primitive = typeof value[Symbol.toPrimitive] === 'function' && value[Symbol.toPrimitive]('string');
  return typeof primitive === 'string' ? Buffer.from(primitive, encodingOrOffset) : undefined;
}

Buffer.from = function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const named = typeof encodingOrOffset === 'string' && encodingOrOffset !== '';
    return fromString(value, named ? encodingNamed(encodingOrOffset) : UTF8);
  }
  const buffer = typeof value === 'object' && value !== null && fromObject(value, encodingOrOffset, length);
  if (buffer) return buffer;
  const { codedError, describeValue } = errors();
  const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  const message = `The first argument must be ${expected}. Received ${describeValue(value)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
};

Buffer.copyBytesFrom = function copyBytesFrom(view, offset = 0, length = undefined) {
  if (!ArrayBuffer.isView(view) || view instanceof DataView)
    throw errors().invalidArgType('view', ['TypedArray'], view);
  checkOffset(offset, 'offset');
  if (length !== undefined) checkOffset(length, 'length');
  const part = view.subarray(offset, offset + (length ?? view.length));
  return fromArrayLike(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
};

Buffer.of = function of(...bytes) {
  return new PlainBuffer(bytes);
};

Buffer.alloc = function alloc(size, fill, encoding) {
  checkSize(size);
  const buffer = new PlainBuffer(size);
  return fill === undefined || fill === 0 || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
};

Buffer.allocUnsafe = function allocUnsafe(size) {
  checkSize(size);
  return allocate(Math.trunc(size));
};

Buffer.allocUnsafeSlow = function allocUnsafeSlow(size) {
  checkSize(size);
  return new PlainBuffer(size);
};

Buffer.concat = function concat(list, length) {
  if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
  if (list.length === 0) return new PlainBuffer(0);
  if (length !== undefined) checkOffset(length, 'length');
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    if (!isUint8Array(list[i])) checkBytes(list[i], `list[${i}]`);
    total += list[i].length;
  }
  const size = length ?? total;
  const joined = Buffer.allocUnsafe(size);
  for (let i = 0, at = 0; i < list.length && at < size; at += list[i++].length) {
    joined.set(list[i].length > size - at ? list[i].subarray(0, size - at) : list[i], at);
  }
  return joined;
};

/** Whether many Buffers share this ArrayBuffer, so that it must not be transferred. */
const isPool = (memory) => pools.has(memory);

module.exports = { Buffer, PlainBuffer, fromString, isPool };
