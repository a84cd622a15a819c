// `_readableState`. Packages read and set its fields, so they have Node's names.
const { Buffer } = require('buffer');
const { NO_OPTIONS, defaultEncodingOf, highWaterMarkOf } = require('internal/stream/settings');

/** Slots of taken chunks are given back in batches, so that taking one does not move the rest. */
const MAX_SPENT_SLOTS = 1024;

class ReadableState {
  objectMode = false;
  highWaterMark = 0;
  /** The chunks that wait to be read are those from `bufferIndex` on. */
  buffer = [];
  bufferIndex = 0;
  length = 0;
  defaultEncoding = 'utf8';
  encoding = null;
  decoder = null;

  /** Null until something consumes the stream or pauses it. */
  flowing = null;
  /** Whether `pause` or `resume` was called last, if either was. */
  pausedByCall = null;
  resumeScheduled = false;
  dataListening = false;
  dataEmitted = false;
  readableListening = false;
  /** A consumer is waiting, so the next chunk must be announced. */
  needReadable = false;
  emittedReadable = false;

  /** `_read` was called and has not pushed yet. */
  reading = false;
  /** Inside `_read`, or before its first call: what is pushed now must not be emitted at once. */
  sync = true;
  readingMore = false;
  ended = false;
  endEmitted = false;

  pipes = [];
  /** The destination that is full, or a Set of them once there have been several. */
  awaitDrainWriters = null;
  multiAwaitDrain = false;

  /** False for a side that was turned off. */
  readable = undefined;
  constructed = true;
  autoDestroy = true;
  emitClose = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  constructor(options, _stream, isDuplex) {
    options ??= NO_OPTIONS;
    this.objectMode = Boolean(options.objectMode || (isDuplex && options.readableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, isDuplex ? 'readableHighWaterMark' : null, this.objectMode);
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
    this.defaultEncoding = defaultEncodingOf(options);
    if (options.encoding) {
      this.decoder = new (require('string_decoder').StringDecoder)(options.encoding);
      this.encoding = options.encoding;
    }
  }

  get pipesCount() {
    return this.pipes.length;
  }

  get paused() {
    return this.pausedByCall === true;
  }

  set paused(paused) {
    this.pausedByCall = Boolean(paused);
  }

  get hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  reopen() {
    this.constructed = true;
    this.destroyed = this.errorEmitted = this.closed = this.closeEmitted = this.reading = false;
    this.errored = null;
    this.ended = this.endEmitted = this.readable === false;
  }

  forgetFullWriters() {
    if (this.multiAwaitDrain) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  }

  append(chunk) {
    this.length += this.objectMode ? 1 : chunk.length;
    this.buffer.push(chunk);
  }

  prepend(chunk) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (this.bufferIndex > 0) this.buffer[--this.bufferIndex] = chunk;
    else this.buffer.unshift(chunk);
  }

  /** How much `read(size)` would return now. NaN stands for no size. */
  available(size) {
    const { length } = this;
    if (size <= 0 || (length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing && length > 0 ? this.buffer[this.bufferIndex].length : length;
    if (size <= length) return size;
    return this.ended ? length : 0;
  }

  /** Removes one object, or `size` bytes or characters, which must be there. The caller adjusts `length`. */
  take(size) {
    if (this.objectMode) return this.shift();
    const first = this.buffer[this.bufferIndex];
    // A Buffer that was put back among text becomes text when all is taken.
    const mustJoin = this.decoder && size === this.length;
    if (size <= first.length && !mustJoin) return this.takeOfFirst(size);
    const parts = [];
    for (let missing = size; missing > 0; missing -= parts.at(-1).length) parts.push(this.takeOfFirst(missing));
    return this.decoder ? parts.join('') : Buffer.concat(parts, size);
  }

  takeOfFirst(most) {
    const first = this.buffer[this.bufferIndex];
    if (most >= first.length) return this.shift();
    this.buffer[this.bufferIndex] = first.slice(most);
    return first.slice(0, most);
  }

  shift() {
    const { buffer } = this;
    const chunk = buffer[this.bufferIndex];
    buffer[this.bufferIndex++] = null;
    if (this.bufferIndex === buffer.length) {
      buffer.length = 0;
      this.bufferIndex = 0;
    } else if (this.bufferIndex > MAX_SPENT_SLOTS && this.bufferIndex * 2 > buffer.length) {
      buffer.splice(0, this.bufferIndex);
      this.bufferIndex = 0;
    }
    return chunk;
  }

  /** Decodes from now on, and what is waiting too. */
  decodeAs(encoding) {
    const decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    const waiting = this.buffer.splice(0).slice(this.bufferIndex);
    const text = waiting.map((chunk) => decoder.write(chunk)).join('');
    if (text !== '') this.buffer.push(text);
    this.bufferIndex = 0;
    this.length = text.length;
  }
}

module.exports = { ReadableState };
