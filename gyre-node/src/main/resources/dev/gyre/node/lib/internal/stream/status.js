// How far a stream has come, whoever made it. Null means that the stream does not say.
const { hasReadableSide, hasWritableSide, isNodeStream, isOutgoingMessage } = require('internal/stream/kinds');

// Through these, web streams and packages answer for themselves.
const kDestroyed = Symbol.for('nodejs.stream.destroyed');
const kDisturbed = Symbol.for('nodejs.stream.disturbed');
const kErrored = Symbol.for('nodejs.stream.errored');
const kReadable = Symbol.for('nodejs.stream.readable');
const kWritable = Symbol.for('nodejs.stream.writable');

const flag = (value) => (typeof value === 'boolean' ? value : null);

function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || stream[kDestroyed] || (stream._writableState ?? stream._readableState)?.destroyed);
}

function hasEmittedEnd(stream) {
  if (!hasReadableSide(stream)) return null;
  const state = stream._readableState;
  return state?.errored ? false : flag(state?.endEmitted);
}

/** Whether every chunk has been read, though 'end' may still be to come. */
function isAllRead(stream) {
  const emitted = hasEmittedEnd(stream);
  if (emitted !== false) return emitted;
  const state = stream._readableState;
  return !state.errored && state.ended === true && state.length === 0;
}

function hasEmittedFinish(stream) {
  if (!hasWritableSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  return state?.errored ? false : flag(state?.finished);
}

/** Whether every chunk has been written, though 'finish' may still be to come. */
function isAllWritten(stream) {
  const emitted = hasEmittedFinish(stream);
  if (emitted !== false) return emitted;
  const state = stream._writableState;
  return !state.errored && state.ended === true && state.length === 0;
}

function isReadable(stream) {
  if (stream?.[kReadable] != null) return stream[kReadable];
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadableSide(stream) && stream.readable && !hasEmittedEnd(stream);
}

function isWritable(stream) {
  if (stream?.[kWritable] != null) return stream[kWritable];
  if (typeof stream?.writable !== 'boolean') return null;
  if (isDestroyed(stream) || !hasWritableSide(stream) || !stream.writable) return false;
  const state = stream._writableState;
  return stream.writableEnded !== true && !(state?.ended === true && !state.errored);
}

function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  const { _readableState: input, _writableState: output } = stream;
  if (flag(input?.closed) !== null || flag(output?.closed) !== null) return Boolean(input?.closed || output?.closed);
  return isOutgoingMessage(stream) ? stream._closed : null;
}

function errorOf(stream) {
  const ofOutput = stream.writableErrored || stream._writableState?.errored;
  return ofOutput || stream.readableErrored || stream._readableState?.errored;
}

function isErrored(stream) {
  if (!stream) return false;
  const { _readableState: input, _writableState: output } = stream;
  const told = stream[kErrored] ?? stream.readableErrored ?? stream.writableErrored;
  return Boolean(told ?? input?.errorEmitted ?? output?.errorEmitted ?? input?.errored ?? output?.errored);
}

function isDisturbed(stream) {
  return Boolean(stream && (stream[kDisturbed] ?? (stream.readableDidRead || stream.readableAborted)));
}

/** Whether 'close' is sure to come by itself once both sides are done. */
function closesItself(stream) {
  const state = stream._writableState ?? stream._readableState;
  if (!state) return typeof stream._sent100 === 'boolean' && isOutgoingMessage(stream);
  return Boolean(state.autoDestroy && state.emitClose && state.closed === false);
}

module.exports = {
  closesItself,
  errorOf,
  hasEmittedEnd,
  hasEmittedFinish,
  isAllRead,
  isAllWritten,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  kDestroyed,
};
