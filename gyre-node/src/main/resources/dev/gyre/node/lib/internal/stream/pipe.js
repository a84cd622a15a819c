// `readable.pipe` and `unpipe`.
const { fail } = require('internal/stream/lifecycle');

/** A destination that is not an emitter of Node's own may have no `prependListener`. */
function listenFirst(emitter, name, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(name, listener);
  else if (emitter._events?.[name]) emitter._events[name] = [listener, emitter._events[name]].flat();
  else emitter.on(name, listener);
}

/** The listeners that join one source to one destination. */
class Pipe {
  #source;
  #state;
  #destination;
  #endsDestination;
  #watchesDrain = false;
  #isDetached = false;

  constructor(source, destination, options) {
    this.#source = source;
    this.#state = source._readableState;
    this.#destination = destination;
    this.#endsDestination = options?.end !== false && destination !== process.stdout && destination !== process.stderr;
  }

  attach() {
    const source = this.#source;
    const destination = this.#destination;
    if (this.#state.endEmitted) process.nextTick(this.#onEnd);
    else source.once('end', this.#onEnd);
    destination.on('unpipe', this.#onUnpipe);
    source.on('data', this.#onData);
    listenFirst(destination, 'error', this.#onError);
    destination.once('close', this.#onClose);
    destination.once('finish', this.#onFinish);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#waitForDrain();
    else if (!this.#state.flowing) source.resume();
  }

  #detach() {
    const destination = this.#destination;
    destination.removeListener('close', this.#onClose);
    destination.removeListener('finish', this.#onFinish);
    if (this.#watchesDrain) destination.removeListener('drain', this.#onDrain);
    destination.removeListener('error', this.#onError);
    destination.removeListener('unpipe', this.#onUnpipe);
    this.#source.removeListener('end', this.#onEnd);
    this.#source.removeListener('data', this.#onData);
    this.#isDetached = true;
    // The source must not wait for a 'drain' that nobody hears any more.
    const isFull = destination._writableState?.needDrain ?? true;
    if (this.#watchesDrain && isFull && this.#state.awaitDrainWriters) this.#onDrain();
  }

  #waitForDrain() {
    const state = this.#state;
    const destination = this.#destination;
    if (!this.#isDetached) {
      if (state.pipes.includes(destination)) {
        state.multiAwaitDrain = state.pipes.length > 1;
        if (state.multiAwaitDrain) state.awaitDrainWriters.add(destination);
        else state.awaitDrainWriters = destination;
      }
      this.#source.pause();
    }
    if (this.#watchesDrain) return;
    this.#watchesDrain = true;
    destination.on('drain', this.#onDrain);
  }

  #onData = (chunk) => {
    try {
      if (this.#destination.write(chunk) === false) this.#waitForDrain();
    } catch (error) {
      this.#destination.destroy(error);
    }
  };

  #onDrain = () => {
    const state = this.#state;
    if (state.multiAwaitDrain) state.awaitDrainWriters.delete(this.#destination);
    else if (state.awaitDrainWriters === this.#destination) state.awaitDrainWriters = null;
    const allDrained = state.multiAwaitDrain ? state.awaitDrainWriters.size === 0 : !state.awaitDrainWriters;
    if (allDrained && state.dataListening) this.#source.resume();
  };

  #onEnd = () => {
    if (this.#endsDestination) this.#destination.end();
    else this.#source.unpipe(this.#destination);
  };

  /** A source may be piped to one destination twice. One `unpipe` undoes one of them. */
  #onUnpipe = (source, notice) => {
    if (source !== this.#source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    this.#detach();
  };

  #onError = (error) => {
    const destination = this.#destination;
    this.#source.unpipe(destination);
    destination.removeListener('error', this.#onError);
    if (destination.listenerCount('error') > 0) return;
    // This listener must not hide an error that nobody else handles.
    const state = destination._writableState ?? destination._readableState;
    if (state && !state.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  };

  #onClose = () => {
    this.#destination.removeListener('finish', this.#onFinish);
    this.#source.unpipe(this.#destination);
  };

  #onFinish = () => {
    this.#destination.removeListener('close', this.#onClose);
    this.#source.unpipe(this.#destination);
  };
}

function pipe(source, destination, options) {
  const state = source._readableState;
  if (state.pipes.push(destination) === 2 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  new Pipe(source, destination, options).attach();
}

function unpipe(source, destination) {
  const state = source._readableState;
  const position = destination ? state.pipes.indexOf(destination) : 0;
  if (position < 0 || state.pipes.length === 0) return;
  const removed = destination ? state.pipes.splice(position, 1) : state.pipes.splice(0);
  if (state.pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { listenFirst, pipe, unpipe };
