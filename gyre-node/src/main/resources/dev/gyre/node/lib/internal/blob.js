const { isArrayBuffer } = require('internal/buffer/checks');
const { UTF8 } = require('internal/buffer/encodings');
const { asWebInterface, inspectAs, pick } = require('internal/web-interface');

const errors = () => require('internal/errors');
const EOL = process.platform === 'win32' ? '\r\n' : '\n';

let isBlob;
/** A Blob's bytes, as a list of Uint8Arrays that nobody may change. */
let partsOf;

/** For the memory of a file's blob, which its slices share: a function that rejects if the file has changed. */
const fileChecks = new WeakMap();

function mediaType(value) {
  const text = `${value}`;
  return /[^ -~]/.test(text) ? '' : text.toLowerCase();
}

function partsOfSource(source, endings) {
  if (isBlob(source)) return partsOf(source);
  if (isArrayBuffer(source)) return [new Uint8Array(source).slice()];
  if (ArrayBuffer.isView(source)) return [new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice()];
  const text = endings === 'native' ? `${source}`.replace(/\r\n?|\n/g, EOL) : `${source}`;
  return [new Uint8Array(UTF8.encode(text))];
}

function joined(blob) {
  const parts = partsOf(blob);
  const whole = new Uint8Array(blob.size);
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Gives the bytes at once, unless some stand for a file. */
function read(blob, convert) {
  const checks = partsOf(blob).flatMap((part) => fileChecks.get(part.buffer)?.(part.length) ?? []);
  if (checks.length === 0) return convert(joined(blob));
  return Promise.all(checks).then(() => convert(joined(blob)));
}

function position(value, size) {
  const index = Math.round(+value) || 0;
  return index < 0 ? Math.max(size + index, 0) : Math.min(index, size);
}

function checked(blob) {
  if (!isBlob(blob)) throw errors().invalidThis('Blob');
  return blob;
}

class Blob {
  #parts;
  #size;
  #type;

  static {
    isBlob = (value) => Object(value) === value && #parts in value;
    partsOf = (blob) => checked(blob).#parts;
  }

  constructor(sources = [], options = undefined) {
    if (Object(sources) !== sources || typeof sources[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', 'a sequence', sources);
    }
    if (options != null && Object(options) !== options)
      throw errors().invalidArgType('options', 'a dictionary', options);
    const { endings = 'transparent', type = '' } = options ?? {};
    if (!['transparent', 'native'].includes(`${endings}`)) throw errors().invalidArgValue('options.endings', endings);
    this.#hold([...sources].flatMap((source) => partsOfSource(source, `${endings}`)));
    this.#type = mediaType(type);
  }

  #hold(parts) {
    this.#parts = parts.filter((part) => part.length > 0);
    this.#size = parts.reduce((sum, part) => sum + part.length, 0);
  }

  get size() {
    return checked(this).#size;
  }

  get type() {
    return checked(this).#type;
  }

  slice(start = 0, end = undefined, type = '') {
    const size = checked(this).#size;
    let from = position(start, size);
    let to = end === undefined ? size : position(end, size);
    const pieces = this.#parts.map((part) => {
      const piece = part.subarray(Math.max(from, 0), Math.max(to, 0));
      from -= part.length;
      to -= part.length;
      return piece;
    });
    const blob = new Blob([], { type });
    blob.#hold(pieces);
    return blob;
  }

  async arrayBuffer() {
    return read(this, (bytes) => bytes.buffer);
  }

  async bytes() {
    return read(this, (bytes) => bytes);
  }

  async text() {
    const { TextDecoder } = require('internal/text-codecs');
    return read(this, (bytes) => new TextDecoder().decode(bytes));
  }

  stream() {
    const remaining = partsOf(this).values();
    const { ReadableStream } = require('stream/web');
    return new ReadableStream({
      type: 'bytes',
      pull(controller) {
        const { value, done } = remaining.next();
        const enqueue = () => controller.enqueue(value.slice());
        if (!done) return fileChecks.get(value.buffer)?.(value.length).then(enqueue) ?? enqueue();
        controller.close();
        return controller.byobRequest?.respond(0);
      },
    });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(sources, name, options = undefined) {
    if (arguments.length < 2) throw errors().missingArgs('fileBits', 'fileName');
    super(sources, options);
    const lastModified = options?.lastModified;
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = lastModified === undefined ? Date.now() : +lastModified || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

asWebInterface(Blob);
asWebInterface(File);
inspectAs(Blob, (blob) => pick(blob, ['size', 'type']));
inspectAs(File, (file) => pick(file, ['size', 'type', 'name', 'lastModified']));

function blobOfFile(bytes, type, check) {
  const blob = new Blob([bytes], { type });
  for (const part of partsOf(blob)) fileChecks.set(part.buffer, check);
  return blob;
}

const registered = new Map();
const withoutSuffix = (url) => `${url}`.replace(/[?#].*/s, '');

function createObjectURL(blob) {
  if (!isBlob(blob)) throw errors().invalidArgType('obj', 'Blob', blob);
  const url = `blob:nodedata:${require('crypto').randomUUID()}`;
  registered.set(url, blob);
  return url;
}

function revokeObjectURL(url) {
  registered.delete(withoutSuffix(url));
}

function resolveObjectURL(url) {
  const blob = registered.get(withoutSuffix(url));
  return blob?.slice(0, blob.size, blob.type);
}

module.exports = { Blob, File, blobOfFile, isBlob, partsOf, createObjectURL, revokeObjectURL, resolveObjectURL };
