const { addAbortListener } = require('events');
const { invalidArgType } = require('internal/errors');
const { aborted } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const { isNodeStream, isWebStream } = require('internal/stream/kinds');

const kFailWebStream = Symbol.for('nodejs.webstream.controllerErrorFunction');

function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) throw invalidArgType('signal', 'AbortSignal', signal);
  if (!isNodeStream(stream) && !isWebStream(stream)) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  const abort = () => stream[isNodeStream(stream) ? 'destroy' : kFailWebStream](aborted(signal));
  if (signal.aborted) abort();
  else watch(stream, {}, addAbortListener(signal, abort)[Symbol.dispose]);
  return stream;
}

module.exports = { addAbortSignal };
