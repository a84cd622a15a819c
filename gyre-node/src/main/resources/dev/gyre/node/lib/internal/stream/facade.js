// A Duplex in front of other streams: it writes to one and reads from another. `compose` and `Duplex.from` return these.
const { destroyAny } = require('internal/stream/destroy');
const { Duplex } = require('internal/stream/duplex');
const { aborted } = require('internal/stream/errors');
const { watch } = require('internal/stream/finished');
const { isNodeStream, isWebTransform } = require('internal/stream/kinds');
const { Readable } = require('internal/stream/readable');
const { isReadable, isWritable } = require('internal/stream/status');

const inputOf = (stream) => (isWebTransform(stream) ? stream.writable : stream);
const outputOf = (stream) => (isWebTransform(stream) ? stream.readable : stream);

/** A callback that is kept until some event, and called once. */
class Held {
  callback = null;

  release = (error) => {
    const { callback } = this;
    this.callback = null;
    callback?.(error);
  };
}

/** Returns where the callback of `_final` waits. */
function writeTo(facade, stream) {
  const final = new Held();
  if (isNodeStream(stream)) {
    const write = new Held();
    facade._write = (chunk, encoding, callback) => {
      if (stream.write(chunk, encoding)) callback();
      else write.callback = callback;
    };
    facade._final = (callback) => {
      stream.end();
      final.callback = callback;
    };
    stream.on('drain', () => facade.destroyed || write.release());
    return final;
  }
  const writer = inputOf(stream).getWriter();
  // A failure reaches the facade through whoever watches the stream.
  const ignore = () => {};
  facade._write = (chunk, _encoding, callback) => {
    writer.ready.then(() => {
      writer.write(chunk).catch(ignore);
      callback();
    }, callback);
  };
  facade._final = (callback) => {
    writer.ready.then(() => {
      writer.close().catch(ignore);
      final.callback = callback;
    }, callback);
  };
  return final;
}

function readFrom(facade, stream) {
  if (!isNodeStream(stream)) {
    const reader = outputOf(stream).getReader();
    facade._read = () => {
      const push = ({ done, value }) => facade.push(done ? null : value);
      reader.read().then(push, (error) => facade.destroy(error));
    };
    return;
  }
  let isWanted = false;
  function forward() {
    if (!isWanted) return;
    for (let chunk = stream.read(); chunk !== null; chunk = stream.read()) {
      isWanted = false;
      if (!facade.push(chunk)) return;
      isWanted = true;
    }
  }
  stream.on('readable', forward);
  stream.on('end', () => facade.push(null));
  facade._read = () => {
    isWanted = true;
    forward();
  };
}

function facadeOf(input, output, sides) {
  return new Duplex({
    ...sides,
    writableObjectMode: Boolean(input?.writableObjectMode),
    readableObjectMode: Boolean(output?.readableObjectMode),
  });
}

/** For two streams that are not joined to each other. Either may be missing. */
function facadeOfPair({ writable: input, readable: source }) {
  const output = source && typeof source.read !== 'function' ? Readable.wrap(source) : source;
  const isWriting = Boolean(isWritable(input));
  const isReading = Boolean(isReadable(output));
  const facade = facadeOf(input, output, { writable: isWriting, readable: isReading });
  const closing = new Held();
  // Node forgets the other side once one is over, and so leaves it open for ever.
  const open = new Set();
  let awaitsSide = isWriting || isReading;
  function watchSide(side, other) {
    open.add(side);
    watch(side, {}, (error) => {
      open.delete(side);
      awaitsSide = false;
      if (error) destroyAny(other, error);
      if (closing.callback !== null) closing.release(error);
      else if (error) facade.destroy(error);
    });
  }

  if (isWriting) {
    watchSide(input, output);
    input.on('finish', writeTo(facade, input).release);
  }
  if (isReading) {
    watchSide(output, input);
    readFrom(facade, output);
  }
  facade._destroy = (error, callback) => {
    if (awaitsSide) {
      error ||= aborted();
      closing.callback = callback;
    }
    for (const side of open) destroyAny(side, error);
    if (!awaitsSide) callback(error);
  };
  return facade;
}

module.exports = { Held, facadeOf, facadeOfPair, outputOf, readFrom, writeTo };
