// `stream.compose`: a pipeline that is used as one Duplex.
const { invalidArgValue, missingArgs } = require('internal/errors');
const { destroyAny } = require('internal/stream/destroy');
const { duplexFrom } = require('internal/stream/duplex-from');
const { aborted } = require('internal/stream/errors');
const { Held, facadeOf, outputOf, readFrom, writeTo } = require('internal/stream/facade');
const { watch } = require('internal/stream/finished');
const { isNodeStream, isWebReadable, isWebStream, isWebTransform, isWebWritable } = require('internal/stream/kinds');
const { pipeline } = require('internal/stream/pipeline');
const { isReadable, isWritable } = require('internal/stream/status');
const { validateAbortSignal, validateObject } = require('internal/validators');

const canRead = (stage) => Boolean(isReadable(stage)) || isWebReadable(stage) || isWebTransform(stage);
const canWrite = (stage) => Boolean(isWritable(stage)) || isWebWritable(stage) || isWebTransform(stage);

/** The first and last stages must be streams, for the facade to write to and read from. */
function checkedStages(given) {
  const last = given.length - 1;
  return given.map((each, position) => {
    const isEnd = position === 0 || position === last;
    const stage = isEnd && typeof each === 'function' ? duplexFrom(each, 'body') : each;
    if (!isNodeStream(stage) && !isWebStream(stage)) return stage;
    if (position < last && !canRead(stage)) throw invalidArgValue(`streams[${position}]`, each, 'must be readable');
    if (position > 0 && !canWrite(stage)) throw invalidArgValue(`streams[${position}]`, each, 'must be writable');
    return stage;
  });
}

function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return duplexFrom(given[0], 'body');
  const stages = checkedStages(given);
  const closing = new Held();
  let isRunning = true;

  const [head] = stages;
  const tail = pipeline(stages, (error) => {
    isRunning = false;
    if (closing.callback !== null) closing.release(error);
    else if (error || (!isWritten && !isRead)) facade.destroy(error);
  });
  const isWritten = canWrite(head);
  const isRead = canRead(tail);
  const facade = facadeOf(head, tail, { writable: isWritten, readable: isRead });
  if (isWritten) {
    const final = writeTo(facade, head);
    watch(outputOf(tail), {}, () => final.release());
  }
  if (isRead) readFrom(facade, tail);
  facade._destroy = (error, callback) => {
    if (isRunning) error ||= aborted();
    if (isNodeStream(tail)) destroyAny(tail, error);
    if (isRunning) closing.callback = callback;
    else callback(error);
  };
  return facade;
}

/** `readable.compose`. */
function composeAfter(source, stage, options) {
  if (options != null) validateObject(options, 'options');
  if (options?.signal != null) validateAbortSignal(options.signal, 'options.signal');
  const composed = compose(source, stage);
  return options?.signal ? require('internal/stream/abort-signal').addAbortSignal(options.signal, composed) : composed;
}

module.exports = { compose, composeAfter };
