// A response's body on its way from the socket to the program.
const READ_AHEAD_BYTES = 64 * 1024;
const MOST_CODINGS = 5;

/** Lenient about a missing end, as browsers are. Undefined for a coding that is not known. */
function decoderFor(coding) {
  const zlib = require('zlib');
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH, ZSTD_e_flush } = zlib.constants;
  if (coding === 'gzip' || coding === 'x-gzip') return () => zlib.createGunzip({ finishFlush: Z_SYNC_FLUSH });
  if (coding === 'br') return () => zlib.createBrotliDecompress({ finishFlush: BROTLI_OPERATION_FLUSH });
  if (coding === 'zstd') return () => zlib.createZstdDecompress({ finishFlush: ZSTD_e_flush });
  if (coding !== 'deflate') return undefined;
  // Some servers leave out the zlib header, whose first byte names method 8.
  return (first) =>
    ((first[0] & 0x0f) === 8 ? zlib.createInflate : zlib.createInflateRaw)({ finishFlush: Z_SYNC_FLUSH });
}

/** What undoes a Content-Encoding, in order. If any of it is unknown, the body is left as it is. */
function decodersFor(contentEncoding) {
  const codings = contentEncoding?.toLowerCase().split(',').reverse() ?? [];
  if (codings.length > MOST_CODINGS) {
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MOST_CODINGS}`);
  }
  const decoders = codings.map((coding) => decoderFor(coding.trim()));
  return decoders.includes(undefined) ? [] : decoders;
}

/** A large body that nobody can read any more would hold its socket for good. */
const abandoned = new FinalizationRegistry((download) => download.fail(new TypeError('terminated')));

/**
 * An iterator of chunks. It reads ahead, so that a small body that nobody wants does not hold its socket, and with it
 * the process.
 */
class Download {
  #streams = [];
  #chunks = [];
  #size = 0;
  #ended = false;
  #failure = null;
  #wake = null;
  #onSettled;

  constructor(response, decoders, onSettled) {
    this.#onSettled = onSettled;
    this.#readFrom(response, decoders);
  }

  get isHeldBack() {
    return this.#size >= READ_AHEAD_BYTES;
  }

  /** What the program reads through. The socket does not hold it, so its collection ends the download. */
  lend() {
    const iterator = { next: () => this.next(), return: () => this.return() };
    abandoned.register(iterator, this, this);
    return iterator;
  }

  async next() {
    while (!this.#failure && !this.#ended && this.#chunks.length === 0) {
      await new Promise((resolve) => (this.#wake = resolve));
    }
    if (this.#failure) throw this.#failure.reason;
    const value = this.#chunks.shift();
    this.#size -= value?.length ?? 0;
    if (!this.isHeldBack) this.#streams.at(-1).resume();
    return { value, done: value === undefined };
  }

  async return() {
    this.#chunks = [];
    const [response] = this.#streams;
    // A response that has all come leaves its socket good for the next request.
    if (response.complete) response.unpipe()._dump();
    for (const stream of this.#streams.slice(response.complete ? 1 : 0)) stream.destroy();
    this.#settle();
  }

  fail(reason) {
    if (this.#ended) return;
    this.#failure = { reason };
    this.return();
  }

  #readFrom(stream, [decoder, ...later]) {
    this.#streams.push(stream);
    stream.on('error', (cause) => this.fail(new TypeError('terminated', { cause })));
    const onEnd = () => this.#settle();
    stream.on('end', onEnd);
    if (decoder === undefined) {
      stream.on('data', (chunk) => this.#keep(chunk, stream));
      return;
    }
    stream.once('data', (first) => {
      const decoding = decoder(first);
      stream.off('end', onEnd).pipe(decoding).write(first);
      this.#readFrom(decoding, later);
    });
  }

  #keep(chunk, stream) {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.isHeldBack) stream.pause();
    this.#wake?.();
  }

  #settle() {
    if (this.#ended) return;
    this.#ended = true;
    abandoned.unregister(this);
    this.#onSettled();
    this.#wake?.();
  }
}

module.exports = { Download, decodersFor };
