// The standard streams of a worker, which are notes on its control port.
const { Readable, Writable } = require('stream');

/** Each chunk is posted before write() returns, so none is lost when the thread ends. */
function sendingStream(control, fd) {
  return new Writable({
    write(chunk, _encoding, done) {
      const copy = new Uint8Array(chunk); // The chunk may be a window on far more memory.
      control.postMessage({ kind: 'data', fd, chunk: copy }, [copy.buffer]);
      done();
    },
    final(done) {
      control.postMessage({ kind: 'end', fd });
      done();
    },
  });
}

/** It keeps the worker alive from the first read until the end. */
function receivingStream(control, hasInput) {
  const stream = new Readable({ read: () => (hasInput ? control.ref() : stream.push(null)) });
  control.on('message', ({ kind, chunk }) => {
    if (kind === 'data') stream.push(chunk);
    if (kind !== 'end') return;
    stream.push(null);
    control.unref();
  });
  return stream;
}

module.exports = { receivingStream, sendingStream };
