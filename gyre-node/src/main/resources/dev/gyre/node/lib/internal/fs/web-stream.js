// FileHandle.readableWebStream.
const { ReadableStream } = require('stream/web');
const { validateBoolean, validateObject } = require('internal/validators');

module.exports = function readableWebStream(handle, options = {}) {
  validateObject(options, 'options');
  const { type = 'bytes', autoClose = false } = options;
  validateBoolean(autoClose, 'options.autoClose');
  if (type !== 'bytes') {
    process.emitWarning(
      'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.',
      'ExperimentalWarning',
    );
  }

  let ended = false;
  function end(controller) {
    if (ended) return;
    ended = true;
    controller.close();
    controller.byobRequest?.respond(0);
  }

  return new ReadableStream({
    type: 'bytes',
    autoAllocateChunkSize: 16384,
    start(controller) {
      handle.once('close', () => end(controller));
    },
    async pull(controller) {
      const { view } = controller.byobRequest;
      const { bytesRead } = await handle.read(view, 0, view.byteLength);
      if (ended) return;
      if (bytesRead > 0) return controller.byobRequest.respond(bytesRead);
      const closing = autoClose && handle.close();
      end(controller);
      await closing;
    },
    async cancel() {
      ended = true;
      if (autoClose) await handle.close();
    },
  });
};
