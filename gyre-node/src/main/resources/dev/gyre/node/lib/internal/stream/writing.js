// How chunks get from `write` through the queue to `_write`, and on which tick the writer hears of it.
const { Buffer } = require('buffer');
const { asBuffer } = require('internal/stream/base');
const { callEndCallbacks, finishIfDone } = require('internal/stream/finishing');
const { fail, keepError } = require('internal/stream/lifecycle');
const { checkEncoding } = require('internal/stream/settings');

const errors = () => require('internal/stream/errors');
const NO_CALLBACK = () => {};
const MAX_SPENT_SLOTS = 256;

/** Returns whether there is room for more, or the error if the stream takes no writes. */
function write(stream, state, chunk, encoding, callback) {
  if (typeof callback !== 'function') callback = NO_CALLBACK;
  if (chunk === null) throw errors().nullChunk();
  if (!state.objectMode) {
    if (!encoding) encoding = state.defaultEncoding;
    else if (encoding !== 'buffer') checkEncoding(encoding);
    if (typeof chunk !== 'string') {
      if (!ArrayBuffer.isView(chunk)) throw errors().badChunk(chunk);
      if (!(chunk instanceof Buffer)) chunk = asBuffer(chunk);
      encoding = 'buffer';
    } else if (state.decodeStrings) {
      chunk = Buffer.from(chunk, encoding);
      encoding = 'buffer';
    }
  }
  if (state.ending || state.destroyed) return refuse(stream, state, callback);

  const size = state.sizeOf(chunk);
  state.length += size;
  state.pendingcb++;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed) {
    state.buffered.push({ chunk, encoding, callback });
  } else {
    writeOne(stream, state, size, chunk, encoding, callback);
  }
  // Judged after `_write`, which may have taken the chunk at once.
  if (state.length < state.highWaterMark || state.length === 0) return !state.errored && !state.destroyed;
  state.needDrain = true;
  return false;
}

function refuse(stream, state, callback) {
  const error = state.ending ? errors().writeAfterEnd() : errors().destroyed('write');
  process.nextTick(callback, error);
  fail(stream, error, true);
  return error;
}

function expectWritten(state, size, callback) {
  state.writelen = size;
  state.writecb = callback;
  state.writing = state.sync = true;
}

function writeOne(stream, state, size, chunk, encoding, callback) {
  expectWritten(state, size, callback);
  if (state.destroyed) state.onwrite(errors().destroyed('write'));
  else stream._write(chunk, encoding, state.onwrite);
  state.sync = false;
}

function writeTogether(stream, state) {
  const writes = state.takeBuffered();
  const callbacks = [];
  let allBuffers = true;
  for (const { encoding, callback } of writes) {
    if (encoding !== 'buffer') allBuffers = false;
    if (callback !== NO_CALLBACK) callbacks.push(callback);
  }
  writes.allBuffers = allBuffers;
  state.pendingcb -= writes.length - 1;
  const tellAll = callbacks.length === 0 ? NO_CALLBACK : (error) => callbacks.forEach((callback) => callback(error));
  expectWritten(state, state.length, tellAll);
  stream._writev(writes, state.onwrite);
  state.sync = false;
}

function writeNext(stream, state) {
  const { buffered } = state;
  const { chunk, encoding, callback } = buffered[state.bufferedIndex];
  buffered[state.bufferedIndex++] = null;
  const isMostlySpent = state.bufferedIndex > MAX_SPENT_SLOTS && state.bufferedIndex * 2 > buffered.length;
  if (state.bufferedIndex === buffered.length || isMostlySpent) {
    buffered.splice(0, state.bufferedIndex);
    state.bufferedIndex = 0;
  }
  writeOne(stream, state, state.sizeOf(chunk), chunk, encoding, callback);
}

/** Hands over what is queued, until a write does not finish at once. */
function flush(stream, state) {
  if (state.buffered.length === 0 || state.writing || state.bufferProcessing) return;
  if (state.corked > 0 || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  if (state.bufferedRequestCount > 1 && stream._writev) writeTogether(stream, state);
  while (state.buffered.length > 0 && !state.writing) writeNext(stream, state);
  state.bufferProcessing = false;
}

function onWritten(stream, state, error) {
  const { writecb: callback, sync } = state;
  if (callback === null) return fail(stream, errors().calledTwice());
  state.writing = false;
  state.writecb = null;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    keepError(stream, error);
    return sync
      ? process.nextTick(reportFailure, stream, state, error, callback)
      : reportFailure(stream, state, error, callback);
  }
  flush(stream, state);
  return sync ? reportSoon(stream, state, callback) : report(stream, state, callback, 1);
}

/** Writes that are over at once share a tick where they can, and take none if nobody waits for them. */
function reportSoon(stream, state, callback) {
  if (callback !== NO_CALLBACK) {
    if (state.afterWriteTickInfo?.callback === callback) {
      state.afterWriteTickInfo.count++;
    } else {
      state.isReportScheduled = true;
      state.afterWriteTickInfo = { callback, count: 1 };
      process.nextTick(reportShared, stream, state, state.afterWriteTickInfo);
    }
  } else if (!state.isReportScheduled && (state.objectMode || (state.needDrain && state.length === 0))) {
    state.isReportScheduled = true;
    process.nextTick(report, stream, state, callback, 1);
  } else {
    state.pendingcb--;
    finishIfDone(stream, state, true);
  }
}

function reportShared(stream, state, { callback, count }) {
  state.afterWriteTickInfo = null;
  report(stream, state, callback, count);
}

function report(stream, state, callback, count) {
  state.isReportScheduled = false;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (let i = 0; i < count; i++) {
    state.pendingcb--;
    callback(null);
  }
  if (state.destroyed) abandonWrites(state);
  finishIfDone(stream, state, true);
}

function reportFailure(stream, state, error, callback) {
  state.pendingcb--;
  callback(error);
  abandonWrites(state);
  fail(stream, error);
}

/** Tells whoever waits that nothing more will be written. A write under way is heard from first. */
function abandonWrites(state) {
  if (state.writing) return;
  while (state.buffered.length > 0) {
    for (const { chunk, callback } of state.takeBuffered()) {
      state.length -= state.sizeOf(chunk);
      callback(state.errored ?? errors().destroyed('write'));
    }
  }
  if (state.endCallbacks !== null) callEndCallbacks(state, state.errored ?? errors().destroyed('end'));
}

/** What a stream does once its `_construct` is done. */
function startWriting(stream) {
  const state = stream._writableState;
  flush(stream, state);
  finishIfDone(stream, state, false);
}

module.exports = { abandonWrites, flush, onWritten, startWriting, write };
