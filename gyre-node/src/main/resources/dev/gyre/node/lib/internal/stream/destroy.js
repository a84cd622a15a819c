// Ends a stream from outside, whoever made it.
const { aborted } = require('internal/stream/errors');
const { isClientRequest, isServerRequest } = require('internal/stream/kinds');
const { isDestroyed, isReadable, isWritable, kDestroyed } = require('internal/stream/status');

/** For a stream that has no method to end it. */
function emitLastEvents(stream, error) {
  if (!error) return stream.emit('close');
  stream.emit('error', error);
  return process.nextTick(emitLastEvents, stream);
}

/** `stream.destroy`. Without an error, a stream that is still at work is told that it was aborted. */
function destroyAny(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  if (!error && (isReadable(stream) || isWritable(stream))) error = aborted();
  if (isServerRequest(stream)) {
    // The connection stays open for the response.
    stream.socket = null;
    stream.destroy(error);
  } else if (isClientRequest(stream)) stream.abort();
  else if (isClientRequest(stream.req)) stream.req.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else process.nextTick(emitLastEvents, stream, error);
  if (!stream.destroyed) stream[kDestroyed] = true;
}

/** `await using`. The error with which it aborts an unfinished stream is not thrown. */
async function dispose(stream, isComplete) {
  const reason = isComplete || stream.destroyed ? null : aborted();
  if (!stream.destroyed) stream.destroy(reason);
  const error = await new Promise((resolve) => require('internal/stream/finished').watch(stream, {}, resolve));
  if (error && error !== reason && !(error.name === 'AbortError' && !stream._readableState)) throw error;
}

module.exports = { destroyAny, dispose };
