// Transfers web streams. The stream stays where it is, locked, and its twin calls it through a port.
const { ReadableStream, TransformStream, WritableStream } = require('internal/web-streams/classes');
const { MessageChannel, endpointOf } = require('internal/messaging/port');

const ignore = () => {};

/** Answers each call with its outcome. A call that fails, or that `isLast` picks, ends the channel. */
function serve(port, target, isLast) {
  port.on('message', async ({ id, method, argument }) => {
    try {
      const result = await target[method](argument);
      port.postMessage({ id, result });
      if (!isLast(method, result)) return;
    } catch (error) {
      port.postMessage({ id, error: require('internal/worker/thrown').describeThrown(error) });
    }
    port.close();
    target.releaseLock();
  });
  port.unref();
}

/** Gives the function that calls what the other end serves. The port keeps the loop alive only during a call. */
function callerOf(port) {
  const waiting = new Map();
  let lastId = 0;
  let isClosed = false;
  const gone = () => new TypeError('The thread that held the transferred stream has ended');
  port.on('message', ({ id, result, error }) => {
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (waiting.size === 0) port.unref();
    if (error) reject(require('internal/worker/thrown').rebuildThrown(error));
    else resolve(result);
  });
  port.on('close', () => {
    isClosed = true;
    for (const { reject } of waiting.values()) reject(gone());
  });
  port.unref();
  return (method, argument) =>
    new Promise((resolve, reject) => {
      if (isClosed) throw gone();
      port.postMessage({ id: ++lastId, method, argument });
      waiting.set(lastId, { resolve, reject });
      port.ref();
    });
}

function readableTwin(port) {
  const call = callerOf(port);
  const source = {
    async pull(controller) {
      const { value, done } = await call('read');
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => call('cancel', reason),
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

function writableTwin(port) {
  const call = callerOf(port);
  return new WritableStream({
    async write(chunk) {
      try {
        await call('write', chunk);
      } catch (error) {
        // If the chunk could not be cloned, the stream has yet to hear of it.
        call('abort', error).catch(ignore);
        throw error;
      }
    },
    close: () => call('close'),
    abort: (reason) => call('abort', reason),
  });
}

function transformTwin(port) {
  const { readable, writable } = endpointOf(port).receive().message;
  port.close();
  return Object.defineProperties(new TransformStream(), {
    readable: { value: readable },
    writable: { value: writable },
  });
}

const KINDS = [
  {
    Class: ReadableStream,
    isLocked: (stream) => stream.locked,
    offer: (stream, port) => serve(port, stream.getReader(), (method, result) => method !== 'read' || result.done),
    twinOf: readableTwin,
  },
  {
    Class: WritableStream,
    isLocked: (stream) => stream.locked,
    offer: (stream, port) => serve(port, stream.getWriter(), (method) => method !== 'write'),
    twinOf: writableTwin,
  },
  {
    Class: TransformStream,
    isLocked: ({ readable, writable }) => readable.locked || writable.locked,
    offer: ({ readable, writable }, port) => port.postMessage({ readable, writable }, [readable, writable]),
    twinOf: transformTwin,
  },
];

/** What moves `stream`, in the shape of an entry of `transferables`. Undefined unless it is a stream that can move. */
function moverOf(stream) {
  const index = KINDS.findIndex(({ Class }) => stream instanceof Class);
  if (index < 0) return undefined;
  if (KINDS[index].isLocked(stream)) {
    throw require('internal/serialization/parcel').cloneError('Cannot transfer a locked stream');
  }
  return {
    describe: () => index,
    release() {
      const { port1, port2 } = new MessageChannel();
      KINDS[index].offer(stream, port1);
      return endpointOf(port2).release();
    },
  };
}

const isStream = (value) => KINDS.some(({ Class }) => value instanceof Class);

module.exports = { isStream, moverOf, revive: (port, index) => KINDS[index].twinOf(port) };
