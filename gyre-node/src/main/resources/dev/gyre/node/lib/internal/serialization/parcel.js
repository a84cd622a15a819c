// A parcel is a value ready for another thread: `{ bytes, attachments }`. The attachments are Java handles: for what
// was transferred, in the order given, and then for shared memory.
const { Buffer } = require('buffer');
const { KINDS, kindIndexOf } = require('internal/serialization/host-objects');
const { uncloneable, untransferable, transferables } = require('internal/serialization/marks');
const { Reader } = require('internal/serialization/reader');
const { Writer } = require('internal/serialization/writer');

const { brandOf } = binding('engine.Values');
const streamTransfer = () =>
  require.isLoaded('internal/web-streams/classes') ? require('internal/serialization/stream-transfer') : undefined;
const memory = () => binding('engine.Memory');

/** These stand where a host object has the index of its kind. */
const [TRANSFERRED, WASM] = [KINDS.length, KINDS.length + 1];

const cloneError = (message) => new (require('internal/dom-exception').DOMException)(message, 'DataCloneError');

class ParcelWriter extends Writer {
  shared = [];
  /** For each transferred object but a buffer: what has its `release()`. */
  movers = new Map();

  refusal(message) {
    return cloneError(message);
  }

  sharedBufferId(buffer) {
    return this.transferIds.size + this.shared.push(memory().share(buffer)) - 1;
  }

  hostWriterOf(object, brand) {
    if (brand === 'Opaque') {
      const buffers = memory().packWasm(object);
      return buffers && (() => this.#host(WASM, buffers));
    }
    if (brand !== 'Object' && brand !== 'Error') return undefined;
    if (uncloneable.has(object)) throw cloneError('Cannot clone object of unsupported type.');
    if (Object.getPrototypeOf(object) === Object.prototype) return undefined;
    if (this.transferIds.has(object)) {
      return () => this.#host(TRANSFERRED, [this.transferIds.get(object), this.movers.get(object).describe?.()]);
    }
    if (transferables.has(object) || streamTransfer()?.isStream(object)) {
      throw cloneError('Object that needs transfer was found in message but not listed in transferList');
    }
    const index = kindIndexOf(object);
    if (index < 0) return undefined;
    const { id, pack } = KINDS[index];
    if (pack === undefined) throw cloneError('Cannot clone object of unsupported type.');
    return () => this.#host(index, pack(object, require(id)));
  }

  #host(kind, data) {
    this.varint(kind);
    this.value(data);
  }
}

class ParcelReader extends Reader {
  /** Ports that came only to carry a stream or a signal. */
  carriers = new Set();

  constructor(bytes, attached) {
    super(bytes);
    this.attached = attached;
  }

  attachedBuffer(id) {
    return this.attached[id];
  }

  hostObject() {
    const [index, data] = [this.varint(), this.value()];
    if (index === WASM) return memory().unpackWasm(data);
    if (index !== TRANSFERRED) return KINDS[index].unpack(data, require(KINDS[index].id));
    const [id, description] = data;
    if (description === undefined) return this.attached[id];
    const reviver =
      typeof description === 'number' ? 'internal/serialization/stream-transfer' : 'internal/abort-transfer';
    this.carriers.add(this.attached[id]);
    return require(reviver).revive(this.attached[id], description);
  }
}

const isSharedWithOthers = (buffer) =>
  require('internal/buffer/allocation').isPool(buffer) ||
  (require.isLoaded('internal/addons') && require('internal/addons').isBorrowed(buffer));

function admitTransferable(item, writer) {
  const isBuffer = Object(item) === item && brandOf(item) === 'ArrayBuffer';
  if (untransferable.has(item) || (isBuffer && isSharedWithOthers(item))) {
    throw cloneError('Cannot transfer object of unsupported type.');
  }
  const mover = isBuffer ? undefined : (transferables.get(item) ?? streamTransfer()?.moverOf(item));
  if (!isBuffer && mover === undefined) throw cloneError('Found invalid object in transferList.');
  if (writer.transferIds.has(item)) {
    throw cloneError(`Transfer list contains duplicate ${isBuffer ? 'ArrayBuffer' : 'MessagePort'}`);
  }
  checkAttached(item);
  writer.movers.set(item, mover);
}

function checkAttached(item) {
  if (transferables.get(item)?.isOpen === false) throw cloneError('MessagePort in transfer list is already detached');
  if (item.detached === true) throw cloneError('An ArrayBuffer is detached and could not be cloned');
}

/** If it throws, nothing has been transferred. */
function pack(value, transferList = []) {
  const writer = new ParcelWriter().header();
  for (const item of transferList) {
    admitTransferable(item, writer);
    writer.transferIds.set(item, writer.transferIds.size);
  }
  writer.value(value);
  transferList.forEach(checkAttached); // A getter may have run since.
  const moved = transferList.map((item) => writer.movers.get(item)?.release() ?? memory().detach(item));
  return { bytes: writer.finish(), attachments: [...moved, ...writer.shared] };
}

/** Gives the value, and the ports that came with it. */
function unpack({ bytes, attachments }) {
  const ports = [];
  const attached = attachments.map((handle) => {
    const buffer = memory().adopt(handle);
    if (buffer !== undefined) return buffer;
    ports.push(require('internal/messaging/port').openPort(handle));
    return ports.at(-1);
  });
  const reader = new ParcelReader(ArrayBuffer.isView(bytes) ? bytes : Buffer.from(bytes), attached);
  return { data: reader.header().value(), ports: ports.filter((port) => !reader.carriers.has(port)) };
}

module.exports = { cloneError, pack, unpack };
