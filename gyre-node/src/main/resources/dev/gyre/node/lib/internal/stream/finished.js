// `stream.finished`: tells once that a stream has ended, failed or closed early.
const { captureContext, runInContext } = require('internal/async-context');
const kinds = require('internal/stream/kinds');
const status = require('internal/stream/status');
const { validateAbortSignal, validateBoolean, validateFunction, validateObject } = require('internal/validators');

const errors = () => require('internal/stream/errors');
const kWebClosed = Symbol.for('nodejs.webstream.isClosedPromise');

/** Calls back at most once, in the asynchronous context in which it was made. */
class Watch {
  #callback;
  #context = captureContext();
  #abortListener = null;
  #listeners = [];

  constructor(stream, callback) {
    this.stream = stream;
    this.#callback = callback;
  }

  listen(emitter, name, listener) {
    this.#listeners.push(emitter, name, listener);
    emitter.on(name, listener);
  }

  tell(...outcome) {
    const callback = this.#callback;
    if (callback === null) return;
    this.#callback = null;
    this.#abortListener?.[Symbol.dispose]();
    runInContext(this.#context, () => callback.apply(this.stream, outcome));
  }

  stop = () => {
    this.#callback = null;
    this.#abortListener?.[Symbol.dispose]();
    const listeners = this.#listeners;
    for (let i = 0; i < listeners.length; i += 3) listeners[i].removeListener(listeners[i + 1], listeners[i + 2]);
  };

  giveUpOn(signal) {
    const abort = () => {
      const callback = this.#callback;
      this.stop();
      this.#callback = callback;
      this.tell(errors().aborted(signal));
    };
    if (signal.aborted) process.nextTick(abort);
    else this.#abortListener = require('events').addAbortListener(signal, abort);
  }
}

class NodeStreamWatch extends Watch {
  start(options) {
    const { stream } = this;
    const canRead = kinds.hasReadableSide(stream);
    const canWrite = kinds.hasWritableSide(stream);
    this.wantsEnd = options.readable ?? canRead;
    this.wantsFinish = options.writable ?? canWrite;
    this.ended = status.isAllRead(stream);
    this.finished = status.isAllWritten(stream);
    this.awaitsClose = status.closesItself(stream) && this.wantsEnd === canRead && this.wantsFinish === canWrite;

    const onClose = () => this.onClose();
    const onFinish = () => this.onFinish();
    this.listenToOddKinds(onFinish, onClose);
    this.listen(stream, 'end', () => this.onEnd());
    this.listen(stream, 'finish', onFinish);
    if (options.error !== false) this.listen(stream, 'error', (error) => this.tell(error));
    this.listen(stream, 'close', onClose);

    const isClosed = status.isClosed(stream);
    if (isClosed) process.nextTick(onClose);
    else if (this.isOverAlready()) process.nextTick(() => this.tellError() || this.tell());
    if (options.signal && !isClosed) this.giveUpOn(options.signal);
  }

  /** HTTP's messages and the oldest streams have their own words for being over. */
  listenToOddKinds(onFinish, onClose) {
    const { stream } = this;
    if (kinds.isClientRequest(stream)) {
      const watchRequest = () => this.listen(stream.req, 'finish', onFinish);
      this.listen(stream, 'complete', onFinish);
      if (!this.awaitsClose) this.listen(stream, 'abort', onClose);
      if (stream.req) watchRequest();
      else this.listen(stream, 'request', watchRequest);
    } else if (this.wantsFinish && !stream._writableState) {
      const finishIfShut = () => stream.writable || onFinish();
      this.listen(stream, 'end', finishIfShut);
      this.listen(stream, 'close', finishIfShut);
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.listen(stream, 'aborted', onClose);
  }

  /** Whether the stream, though not closed, has emitted all that it will. */
  isOverAlready() {
    const { stream, awaitsClose } = this;
    const { _readableState: input, _writableState: output } = stream;
    if (input?.errorEmitted || output?.errorEmitted) return !awaitsClose;
    const isReadable = status.isReadable(stream);
    const isWritable = status.isWritable(stream);
    const isOutputOver = (this.finished || isWritable === false) && !output?.pendingcb;
    const isInputOver = this.ended || isReadable === false;
    if (!this.wantsEnd && isOutputOver && (!awaitsClose || isReadable)) return true;
    if (!this.wantsFinish && isInputOver && (!awaitsClose || isWritable)) return true;
    return Boolean(input && stream.req && stream.aborted);
  }

  onEnd() {
    this.ended = true;
    this.onSideDone(this.wantsFinish, this.finished, this.stream.writable);
  }

  onFinish() {
    this.finished = true;
    this.onSideDone(this.wantsEnd, this.ended, this.stream.readable);
  }

  onSideDone(wantsOther, isOtherDone, isOtherOpen) {
    // A stream that was destroyed by other means may never emit 'close'.
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (wantsOther || !isOtherOpen)) return;
    if (!wantsOther || isOtherDone) this.tell();
  }

  tellError() {
    const error = status.errorOf(this.stream);
    if (!error || error === true) return false;
    this.tell(error);
    return true;
  }

  onClose() {
    if (this.tellError()) return;
    const { stream } = this;
    const canEnd =
      kinds.hasReadableSide(stream) && typeof stream.pause === 'function' && typeof stream.resume === 'function';
    const missesEnd = this.wantsEnd && canEnd && !this.ended && !status.isAllRead(stream);
    const missesFinish = this.wantsFinish && !this.finished && !status.isAllWritten(stream);
    if (missesEnd || missesFinish) this.tell(errors().prematureClose());
    else this.tell();
  }
}

class WebStreamWatch extends Watch {
  start({ signal }) {
    if (signal) this.giveUpOn(signal);
    const tellSoon = (outcome) => process.nextTick(() => this.tell(outcome));
    this.stream[kWebClosed].promise.then(tellSoon, tellSoon);
  }
}

/** `finished` without the checks of its options. Returns the function that stops watching. */
function watch(stream, options, callback) {
  let watcher;
  if (kinds.isNodeStream(stream)) watcher = new NodeStreamWatch(stream, callback);
  else if (kinds.isWebReadable(stream) || kinds.isWebWritable(stream)) watcher = new WebStreamWatch(stream, callback);
  else
    throw require('internal/errors').invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  watcher.start(options);
  return watcher.stop;
}

function finished(stream, options, callback) {
  if (arguments.length === 2) return finished(stream, null, options);
  options ??= {};
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  return watch(stream, options, callback);
}

const promises = {
  finished(stream, options) {
    if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
    return new Promise((resolve, reject) => {
      const stop = finished(stream, options, (error) => {
        if (options?.cleanup) stop();
        if (error) reject(error);
        else resolve();
      });
    });
  },
};

Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), {
  value: promises.finished,
  enumerable: true,
});

module.exports = { finished, promisedFinished: promises.finished, watch };
