// Readable, Writable and Duplex. readable-stream has Node 18's; what Node has changed since is laid over them.
const { Buffer } = require('buffer');
const { part, codes } = require('internal/stream/library');
const { updateReadable } = require('internal/stream/readable-updates');
const { updateWritable, updateWritableState } = require('internal/stream/writable-updates');

const { Stream } = part('legacy');
const lifecycle = part('destroy');
const Readable = part('readable');
const Writable = part('writable');

// Duplex copies Writable's methods as it loads, so they must be final by then.
updateReadable(Readable);
updateWritable(Writable);
const Duplex = part('duplex');
Duplex.prototype.destroy = Writable.prototype.destroy;

part('state').setDefaultHighWaterMark(false, process.platform === 'win32' ? 16 * 1024 : 64 * 1024);

// The package asks these about a chunk that is no Buffer. Node 24 takes any view.
Stream._isUint8Array = Stream._isArrayBufferView = ArrayBuffer.isView;
Stream._uint8ArrayToBuffer = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

// The constructors of Readable and Writable both end with this call, which makes it the place to add to them.
const { construct } = lifecycle;
lifecycle.construct = (stream, onConstructed) => {
  const { defaultEncoding } = stream._writableState ?? stream._readableState;
  if (defaultEncoding !== 'utf8' && defaultEncoding !== undefined && !Buffer.isEncoding(defaultEncoding)) {
    throw new codes.ERR_UNKNOWN_ENCODING(defaultEncoding);
  }
  if (stream._writableState instanceof Writable.WritableState) updateWritableState(stream, onConstructed);
  if (typeof stream._construct === 'function') callAfterConstruct(stream, onConstructed);
  construct(stream, () => {});
};

/** A Duplex has a callback for each side. */
const awaitingConstruct = new WeakMap();

/** The package would call back a tick later than Node 24 does. */
function callAfterConstruct(stream, onConstructed) {
  const earlier = awaitingConstruct.get(stream);
  const callbacks = earlier?.callbacks ?? [];
  callbacks.push(onConstructed);
  // A Duplex's second constructor sets the `construct` option again, in place of the wrapper.
  if (stream._construct === earlier?.wrapper) return;
  const isOwn = Object.hasOwn(stream, '_construct');
  const { _construct } = stream;
  stream._construct = (done) => {
    awaitingConstruct.delete(stream);
    if (isOwn) stream._construct = _construct;
    else delete stream._construct;
    _construct.call(stream, (error) => {
      done(error);
      const state = stream._writableState ?? stream._readableState;
      if (!error) process.nextTick(() => state.destroyed || callbacks.forEach((callback) => callback()));
    });
  };
  awaitingConstruct.set(stream, { callbacks, wrapper: stream._construct });
}

const STREAM_EVENTS = ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'];

/** Node lists a stream's own events first. */
Stream.prototype.eventNames = function eventNames() {
  const names = require('events').prototype.eventNames.call(this);
  return [...new Set([...STREAM_EVENTS.filter((name) => names.includes(name)), ...names])];
};

const web = () => require('internal/stream/web-adapters');
Readable.fromWeb = (stream, options) => web().readableFromWeb(stream, options);
Readable.toWeb = (stream, options) => web().readableToWeb(stream, options);
Writable.fromWeb = (stream, options) => web().writableFromWeb(stream, options);
Writable.toWeb = (stream) => web().writableToWeb(stream);
Duplex.fromWeb = (pair, options) => web().duplexFromWeb(pair, options);
Duplex.toWeb = (stream, options) => web().duplexToWeb(stream, options);

const { errorOrDestroy, destroyer } = lifecycle;

module.exports = { Stream, Readable, Writable, Duplex, errorOrDestroy, destroyer };
