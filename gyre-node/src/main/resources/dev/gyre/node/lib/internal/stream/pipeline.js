// readable-stream's pipeline, with Node 24's checks before it and its wait for 'close' after it.
const { keepContext } = require('internal/async-context');
const { part, codes, once } = require('internal/stream/library');
const { validateFunction } = require('internal/validators');

require('internal/stream/transforms');

const { isIterable, isNodeStream, isWebStream } = part('utils');
const { pipelineImpl } = part('pipeline');

function isClosing(stream) {
  const state = stream?._writableState ?? stream?._readableState;
  return state?.destroyed === true && state.closed === false && state.emitClose && state.autoDestroy;
}

function afterClosing(streams, callback) {
  const closing = streams.find(isClosing);
  if (closing) closing.once('close', () => process.nextTick(afterClosing, streams, callback));
  else callback();
}

function run(given, callback, options) {
  const streams = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  for (let i = 1; i < streams.length; i++) {
    if (isNodeStream(streams[i - 1]) && (streams[i]?.closed || streams[i]?.destroyed)) {
      throw new codes.ERR_STREAM_UNABLE_TO_PIPE();
    }
  }
  const signal = options?.signal;
  const report = once((error, value) => {
    if (!error) return callback(error, value);
    if (error.code === 'ABORT_ERR' && signal?.aborted && !('cause' in error)) {
      Object.defineProperty(error, 'cause', { value: signal.reason, writable: true, configurable: true });
    }
    return afterClosing(streams, () => callback(error, value));
  });
  return pipelineImpl(streams, keepContext(report), options);
}

function pipeline(...streams) {
  const callback = streams.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return run(streams, callback);
}

function promisedPipeline(...streams) {
  return new Promise((resolve, reject) => {
    const last = streams.at(-1);
    const isOptions =
      typeof last === 'object' && last && !(isNodeStream(last) || isIterable(last) || isWebStream(last));
    const options = isOptions ? streams.pop() : undefined;
    run(streams, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}

Object.defineProperty(promisedPipeline, 'name', { value: 'pipeline' });
Object.defineProperty(pipeline, Symbol.for('nodejs.util.promisify.custom'), { value: promisedPipeline });

module.exports = { pipeline, promisedPipeline };
