// How chunks get from `_read` through the buffer to a consumer, and on which tick each event is emitted.
const { Buffer } = require('buffer');
const { asBuffer } = require('internal/stream/base');
const { fail } = require('internal/stream/lifecycle');

const errors = () => require('internal/stream/errors');
const MAX_HIGH_WATER_MARK = 2 ** 30;

function refuse(stream, error) {
  fail(stream, error);
  return false;
}

const isBytesOrAbsent = (chunk) => chunk === undefined || ArrayBuffer.isView(chunk);
const bufferOf = (view) => (view === undefined || view instanceof Buffer ? view : asBuffer(view));

function push(stream, state, chunk, encoding) {
  if (chunk === null) return endInput(stream, state);
  let isDecoded = Boolean(encoding);
  if (!state.objectMode) {
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      isDecoded = encoding === state.encoding;
      if (!isDecoded) chunk = Buffer.from(chunk, encoding);
    } else if (isBytesOrAbsent(chunk)) {
      isDecoded = false;
      chunk = bufferOf(chunk);
    } else {
      return refuse(stream, errors().badChunk(chunk));
    }
    if (chunk === undefined || chunk.length === 0) return pushNothing(stream, state);
  }
  if (state.ended) return refuse(stream, errors().pushAfterEnd());
  if (state.destroyed || state.errored) return false;
  if (state.decoder && !isDecoded) {
    chunk = state.decoder.write(chunk);
    if (chunk === '' && !state.objectMode) return pushNothing(stream, state);
  }
  state.reading = false;
  return accept(stream, state, chunk, false);
}

/** It still answers the call of `_read`. */
function pushNothing(stream, state) {
  state.reading = false;
  readAheadSoon(stream, state);
  return state.hasRoom;
}

function unshift(stream, state, chunk, encoding) {
  if (chunk === null) return endInput(stream, state);
  if (!state.objectMode) {
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      if (encoding !== state.encoding) {
        chunk = Buffer.from(chunk, encoding);
        if (state.encoding) chunk = chunk.toString(state.encoding);
      }
    } else if (isBytesOrAbsent(chunk)) {
      chunk = bufferOf(chunk);
    } else {
      return refuse(stream, errors().badChunk(chunk));
    }
    if (chunk === undefined || chunk.length === 0) return state.hasRoom;
  }
  if (state.endEmitted) {
    fail(stream, errors().unshiftAfterEnd());
    return state.hasRoom;
  }
  return !state.destroyed && !state.errored && accept(stream, state, chunk, true);
}

function accept(stream, state, chunk, atFront) {
  if (state.flowing && state.dataListening && state.length === 0 && !state.sync) {
    state.forgetFullWriters();
    state.dataEmitted = true;
    stream.emit('data', chunk);
  } else {
    if (atFront) state.prepend(chunk);
    else state.append(chunk);
    if (state.needReadable) announceSoon(stream, state);
  }
  readAheadSoon(stream, state);
  return state.hasRoom;
}

function endInput(stream, state) {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) state.append(rest);
  state.ended = true;
  if (state.sync) {
    announceSoon(stream, state);
  } else {
    state.needReadable = false;
    state.emittedReadable = true;
    announce(stream, state);
  }
  return false;
}

function announceSoon(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  process.nextTick(announce, stream, state);
}

function announce(stream, state) {
  if ((state.length > 0 || state.ended) && !state.destroyed && !state.errored) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream, state);
}

function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

function readAheadSoon(stream, state) {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  process.nextTick(readAhead, stream, state);
}

/** Fills the buffer for as long as `_read` answers at once. */
function readAhead(stream, state) {
  let before = -1;
  while (state.length !== before && !state.ended && !state.reading) {
    before = state.length;
    if (before >= state.highWaterMark && !(state.flowing && before === 0)) break;
    stream.read(0);
  }
  state.readingMore = false;
}

function askSource(stream, state) {
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.sync = false;
}

/** The buffer must be able to hold what one read asks for. Powers of two keep it from growing by small steps. */
function raiseHighWaterMark(state, size) {
  if (size > MAX_HIGH_WATER_MARK) throw require('internal/errors').outOfRange('size', '<= 1GiB', size);
  state.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
}

/** `size` is NaN for whatever there is, and 0 only to fill the buffer. */
function read(stream, state, size) {
  if (size > state.highWaterMark) raiseHighWaterMark(state, size);
  if (size !== 0) {
    state.emittedReadable = false;
  } else if (state.needReadable && !state.hasRoom) {
    if (state.length > 0) announceSoon(stream, state);
    else endSoon(stream, state);
    return null;
  }

  let count = state.available(size);
  if (count === 0 && state.ended) {
    if (state.length === 0) endSoon(stream, state);
    return null;
  }
  const runsLow = state.needReadable || state.length === 0 || state.length - count < state.highWaterMark;
  if (runsLow && !state.reading && !state.ended && state.constructed && !state.destroyed && !state.errored) {
    askSource(stream, state);
    if (!state.reading) count = state.available(size);
  }

  let chunk = null;
  if (count > 0 && state.length > 0) {
    chunk = state.take(count);
    state.length -= count;
    state.forgetFullWriters();
  } else {
    count = 0;
    if (state.length <= state.highWaterMark) state.needReadable = true;
  }
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (count !== size) endSoon(stream, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    stream.emit('data', chunk);
  }
  return chunk;
}

function endSoon(stream, state) {
  if (!state.endEmitted) process.nextTick(emitEnd, stream, state);
}

function emitEnd(stream, state) {
  // A chunk may have been put back since.
  if (state.endEmitted || state.length > 0 || state.errored || state.closeEmitted) return;
  state.endEmitted = true;
  stream.emit('end');
  const output = stream._writableState;
  if (stream.allowHalfOpen === false && stream.writable) {
    process.nextTick(endOutput, stream);
  } else if (state.autoDestroy && (!output || (output.autoDestroy && (output.finished || output.writable === false)))) {
    stream.destroy();
  }
}

function endOutput(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

/** What a stream does once its `_construct` is done. */
function startReading(stream) {
  const state = stream._readableState;
  if (state.needReadable) readAheadSoon(stream, state);
}

module.exports = { announceSoon, flow, push, read, startReading, unshift };
