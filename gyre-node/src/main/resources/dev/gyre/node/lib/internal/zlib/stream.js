// What all of zlib's streams share. They are functions, since packages call them without `new` to inherit.
const { Buffer, kMaxLength } = require('buffer');
const { Transform, finished } = require('stream');
const { codedError } = require('internal/errors');
const constants = require('internal/zlib/constants');
const { checkLevel, checkStrategy, numberInRange } = require('internal/zlib/formats');
const { Handle } = require('internal/zlib/handle');

const kFlush = Symbol('kFlush');
const kLargestFlush = Symbol('kLargestFlush');
/** The next step of a write whose output nobody is reading. */
const kStalled = Symbol('kStalled');

const NOTHING = Buffer.alloc(0);

function CodecStream(format, given) {
  const options = typeof given === 'object' ? (given ?? {}) : {};
  const open = format.prepare(options, this);
  const largestFlush = (this[kLargestFlush] = format.flushes.length - 1);
  const { Z_MIN_CHUNK, Z_DEFAULT_CHUNK } = constants;
  this._chunkSize = numberInRange(options.chunkSize, 'options.chunkSize', Z_MIN_CHUNK, Infinity, Z_DEFAULT_CHUNK);
  this._defaultFlushFlag = numberInRange(options.flush, 'options.flush', 0, largestFlush, 0);
  this._finishFlushFlag = numberInRange(
    options.finishFlush,
    'options.finishFlush',
    0,
    largestFlush,
    format.finishFlush,
  );
  this._defaultFullFlushFlag = format.fullFlush;
  this._maxOutputLength = numberInRange(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength);
  this._info = options.info;
  this._rejectGarbageAfterEnd = options.rejectGarbageAfterEnd === true;
  Transform.call(this, {
    autoDestroy: true,
    ...options,
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
    flush: null,
  });
  this.bytesWritten = 0;
  this._writeState = new Uint32Array(2);
  this._handle = new Handle(open, format.flushes, this._writeState);
  this._outBuffer = Buffer.allocUnsafe(this._chunkSize);
  this._outOffset = 0;
  this[kStalled] = null;
}
Object.setPrototypeOf(CodecStream.prototype, Transform.prototype);
Object.setPrototypeOf(CodecStream, Transform);

function tooLarge(stream) {
  const message = `Cannot create a Buffer larger than ${stream._maxOutputLength} bytes`;
  return codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
}

function trailingJunk() {
  const message = 'Trailing junk found after the end of the compressed stream';
  return codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
}

/** Books the step that was just given `input`. If the output `isFull`, the codec has more to say. */
function takeStep(stream, input) {
  const room = stream._writeState[0];
  const used = input.length - stream._writeState[1];
  const output = stream._outBuffer.subarray(stream._outOffset, stream._chunkSize - room);
  stream.bytesWritten += used;
  stream._outOffset += output.length;
  if (room === 0) {
    stream._outBuffer = Buffer.allocUnsafe(stream._chunkSize);
    stream._outOffset = 0;
  }
  return { output, rest: input.subarray(used), isFull: room === 0 };
}

function processNow(stream, input, flush) {
  const pieces = [];
  let size = 0;
  for (let step = { rest: input, isFull: true }; step.isFull;) {
    const { _outBuffer, _outOffset, _chunkSize } = stream;
    stream._handle.writeSync(flush, step.rest, 0, step.rest.length, _outBuffer, _outOffset, _chunkSize - _outOffset);
    step = takeStep(stream, step.rest);
    pieces.push(step.output);
    size += step.output.length;
    if (size > stream._maxOutputLength) throw tooLarge(stream);
  }
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, size);
}

function processOnPool(stream, input, flush, done) {
  if (!stream._handle) return process.nextTick(done);
  stream._handle.write(flush, input, stream._outBuffer.subarray(stream._outOffset), (error) => {
    if (stream.destroyed) return done();
    if (error) return stream.destroy(error);
    const { output, rest, isFull } = takeStep(stream, input);
    const hasRoom = output.length === 0 || stream.push(output);
    if (stream.destroyed) return done();
    if (isFull) {
      const next = () => processOnPool(stream, rest, flush, done);
      return hasRoom ? next() : (stream[kStalled] = next);
    }
    // The compressed stream has ended before the input has.
    if (rest.length > 0 && stream._rejectGarbageAfterEnd) return done(trailingJunk());
    if (rest.length > 0) stream.push(null);
    done();
  });
}

function release(stream) {
  stream._handle?.close();
  stream._handle = null;
}

Object.defineProperty(CodecStream.prototype, '_closed', {
  configurable: true,
  enumerable: true,
  get() {
    return !this._handle;
  },
});

Object.assign(CodecStream.prototype, {
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const flush = numberInRange(kind, 'kind', 0, this[kLargestFlush], this._defaultFullFlushFlag);
    // As an empty write, it keeps its place among the others.
    if (!this.writableEnded) this.write(Object.assign(Buffer.alloc(0), { [kFlush]: flush }), callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  reset() {
    if (!this._handle) throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
    this._handle.reset();
  },

  _transform(chunk, _encoding, done) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    processOnPool(this, chunk, isLast ? this._finishFlushFlag : (chunk[kFlush] ?? this._defaultFlushFlag), done);
  },

  // 'finish' does not wait for the last output, which a slow reader could hold up.
  _final(done) {
    done();
  },

  _flush(done) {
    processOnPool(this, NOTHING, this._finishFlushFlag, done);
  },

  _read(size) {
    const next = this[kStalled];
    this[kStalled] = null;
    next?.();
    Transform.prototype._read.call(this, size);
  },

  _destroy(error, done) {
    release(this);
    done(error);
  },

  /** Without a callback this is synchronous, and closes the codec. */
  _processChunk(chunk, flush, callback) {
    const input = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (typeof callback === 'function') return processOnPool(this, input, flush, callback);
    try {
      return processNow(this, input, flush);
    } finally {
      release(this);
    }
  },
});

/** The base of the deflate family, which alone can change its settings on the way. */
function DeflateStream(format, options) {
  CodecStream.call(this, format, options);
}
Object.setPrototypeOf(DeflateStream.prototype, CodecStream.prototype);
Object.setPrototypeOf(DeflateStream, CodecStream);

DeflateStream.prototype.params = function params(givenLevel, givenStrategy, callback) {
  const level = checkLevel(givenLevel, 'level');
  const strategy = checkStrategy(givenStrategy, 'strategy');
  if (level === this._level && strategy === this._strategy) return process.nextTick(callback);
  this.flush(constants.Z_SYNC_FLUSH, () => {
    if (this.destroyed) return;
    this._handle.params(level, strategy);
    this._level = level;
    this._strategy = strategy;
    callback?.();
  });
};

module.exports = { CodecStream, DeflateStream, tooLarge };
