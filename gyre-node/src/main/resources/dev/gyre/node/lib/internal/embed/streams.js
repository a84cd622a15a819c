// Streams between Java and JavaScript. Whichever side reads sets the pace.
const { codedError } = require('internal/errors');
const host = binding('embed.Host');

const ignore = () => {};

function closing(stream) {
  return (error, done) => host.close(stream, (failure) => done(error ?? failure));
}

const pushTo = (readable) => (error, item) => (error ? readable.destroy(error) : readable.push(item));

function fromInput(input) {
  const readable = new (require('stream').Readable)({
    read: () => host.read(input, pushTo(readable)),
    destroy: closing(input),
  });
  return readable;
}

function fromOutput(output) {
  return new (require('stream').Writable)({
    write: (chunk, _encoding, done) => host.write(output, (error) => done(error), chunk),
    // Closed before 'finish', so that whoever waits for that finds everything written.
    final: (done) => host.close(output, (error) => done(error)),
    destroy: closing(output),
  });
}

function fromPublisher(reader) {
  const readable = new (require('stream').Readable)({
    objectMode: true,
    read: () => host.request(reader, pushTo(readable)),
    destroy(error, done) {
      host.cancel(reader);
      done(error);
    },
  });
  return readable;
}

function openCursor(source, wantsBytes) {
  const items = source instanceof Uint8Array ? [source] : source;
  const iterate = items[Symbol.asyncIterator] ?? items[Symbol.iterator];
  if (typeof iterate !== 'function') return undefined;
  // An error that comes before the first read is kept by the stream, and thrown by that read.
  if (typeof items.pipe === 'function') items.on('error', ignore);
  return { source, iterator: iterate.call(items), wantsBytes };
}

/** Java holds a cursor until its collector comes, and the cursor need not hold the stream that long. */
function empty(cursor) {
  Object.assign(cursor, { source: [], iterator: [].values() });
}

async function advanceCursor(cursor) {
  const { iterator, wantsBytes } = cursor;
  const { done, value } = await iterator.next();
  if (done) return void empty(cursor);
  if (value == null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'A stream cannot pass null values to Java');
  return wantsBytes && typeof value === 'string' ? require('buffer').Buffer.from(value) : value;
}

function closeCursor(cursor) {
  const { source, iterator } = cursor;
  empty(cursor);
  source.destroy?.();
  // Not waited for: a generator ends only once its pending step has.
  Promise.resolve(iterator.return?.()).catch((error) => process.emitWarning(error));
}

module.exports = { __proto__: null, advanceCursor, closeCursor, fromInput, fromOutput, fromPublisher, openCursor };
