// Streams of the oldest kind, which only emit 'data' and 'end' and may have `pause` and `resume`.
const { destroyAny } = require('internal/stream/destroy');
const { fail } = require('internal/stream/lifecycle');
const { listenFirst } = require('internal/stream/pipe');
const { Readable } = require('internal/stream/readable');

/** `Stream.prototype.pipe`. */
function pipe(source, destination, options) {
  const added = [];
  function listen(emitter, name, listener) {
    added.push([emitter, name, listener]);
    if (name === 'error') listenFirst(emitter, name, listener);
    else emitter.on(name, listener);
  }
  function detach() {
    for (const [emitter, name, listener] of added) emitter.removeListener(name, listener);
  }
  function onError(error) {
    detach();
    if (this.listenerCount?.('error') === 0) this.emit('error', error);
  }
  let isOver = false;
  const whenOver = (method) => () => {
    if (isOver) return;
    isOver = true;
    destination[method]?.();
  };

  listen(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  if (options?.end !== false && !destination._isStdio) {
    listen(source, 'end', whenOver('end'));
    listen(source, 'close', whenOver('destroy'));
  }
  listen(source, 'error', onError);
  listen(destination, 'error', onError);
  listen(source, 'end', detach);
  listen(source, 'close', detach);
  listen(destination, 'close', detach);
  destination.emit('pipe', source);
  return destination;
}

/** Makes `source` the supplier of `readable`. */
function feed(readable, source) {
  let isHeld = false;
  source.on('data', (chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    isHeld = true;
    source.pause();
  });
  source.on('end', () => readable.push(null));
  source.on('error', (error) => fail(readable, error));
  for (const name of ['close', 'destroy']) source.on(name, () => readable.destroy());
  readable._read = () => {
    if (!isHeld || !source.resume) return;
    isHeld = false;
    source.resume();
  };
  for (const [name, member] of Object.entries(source)) {
    if (typeof member === 'function' && readable[name] === undefined) readable[name] = member.bind(source);
  }
}

function wrap(source, options) {
  function destroy(error, callback) {
    destroyAny(source, error);
    callback(error);
  }
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  return new Readable({ objectMode, ...options, destroy }).wrap(source);
}

module.exports = { feed, pipe, wrap };
