// The `onread` option: what a socket reads goes into its user's buffer instead of the stream.
const { Buffer } = require('buffer');
const { startReading } = require('internal/net/socket');

class ReadSink {
  #socket;
  #nextBuffer;
  #callback;
  #paused = false;
  /** What was read but has not been handed over, because the callback asked for a pause. */
  #backlog = null;

  /** Returns null unless the option is complete. */
  static from(socket, { buffer, callback }) {
    const usable = (buffer instanceof Uint8Array || typeof buffer === 'function') && typeof callback === 'function';
    return usable ? new ReadSink(socket, typeof buffer === 'function' ? buffer : () => buffer, callback) : null;
  }

  constructor(socket, nextBuffer, callback) {
    this.#socket = socket;
    this.#nextBuffer = nextBuffer;
    this.#callback = callback;
  }

  deliver(chunk) {
    let rest = this.#backlog === null ? chunk : Buffer.concat([this.#backlog, chunk]);
    while (rest.length > 0 && !this.#paused && !this.#socket.destroyed) {
      const buffer = this.#nextBuffer();
      const length = buffer instanceof Uint8Array ? rest.copy(buffer) : 0;
      if (length === 0) {
        this.#socket.destroy(require('internal/net/errors').systemError('ENOBUFS', 'read'));
        return;
      }
      rest = rest.subarray(length);
      if (this.#callback.call(this.#socket, length, buffer) === false) this.pause();
    }
    this.#backlog = rest.length > 0 ? rest : null;
  }

  pause() {
    this.#paused = true;
    if (!this.#socket.connecting) this.#socket._handle?.readStop();
  }

  resume() {
    this.#paused = false;
    process.nextTick(() => this.wanted());
  }

  wanted() {
    if (this.#backlog !== null) this.deliver(Buffer.alloc(0));
    const socket = this.#socket;
    if (!this.#paused && socket._handle && !socket.connecting) startReading(socket);
  }
}

module.exports = { ReadSink };
