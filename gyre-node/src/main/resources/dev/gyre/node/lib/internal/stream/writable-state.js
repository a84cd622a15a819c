// `_writableState`. Packages read and set its fields, so they have Node's names.
const { NO_OPTIONS, defaultEncodingOf, highWaterMarkOf } = require('internal/stream/settings');
const { onWritten } = require('internal/stream/writing');

class WritableState {
  objectMode = false;
  highWaterMark = 0;
  decodeStrings = true;
  defaultEncoding = 'utf8';

  /** The writes that wait for `_write` are those from `bufferedIndex` on. */
  buffered = [];
  bufferedIndex = 0;
  bufferProcessing = false;
  corked = 0;
  /** The size of what waits, and of what is being written. */
  length = 0;
  needDrain = false;

  writing = false;
  /** Inside `_write` or `_final`, where the writer's callbacks must not run yet. */
  sync = true;
  writelen = 0;
  writecb = null;
  /** The one callback that every call of `_write` is given. */
  onwrite;
  /** How many callbacks must run before 'finish'. */
  pendingcb = 0;
  isReportScheduled = false;
  /** The scheduled report that further writes with the same callback join. */
  afterWriteTickInfo = null;

  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  endCallbacks = null;

  /** False for a side that was turned off. */
  writable = undefined;
  constructed = true;
  autoDestroy = true;
  emitClose = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  constructor(options, stream, isDuplex) {
    options ??= NO_OPTIONS;
    this.objectMode = Boolean(options.objectMode || (isDuplex && options.writableObjectMode));
    this.highWaterMark = highWaterMarkOf(options, isDuplex ? 'writableHighWaterMark' : null, this.objectMode);
    this.decodeStrings = options.decodeStrings !== false;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
    this.defaultEncoding = defaultEncodingOf(options);
    this.onwrite = (error) => onWritten(stream, this, error);
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  takeBuffered() {
    const writes = this.bufferedIndex === 0 ? this.buffered : this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return writes;
  }

  reopen() {
    this.constructed = true;
    this.destroyed = this.errorEmitted = this.closed = this.closeEmitted = this.finalCalled = this.prefinished = false;
    this.errored = null;
    this.ending = this.ended = this.finished = this.writable === false;
  }
}

module.exports = { WritableState };
