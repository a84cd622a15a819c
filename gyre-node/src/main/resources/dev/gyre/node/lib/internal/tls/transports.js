// What carries the records of a TLSSocket that wraps an existing stream. Both have a handle's shape.
const { Buffer } = require('buffer');
const { setImmediate } = require('timers');

/** Takes a net.Socket's handle over. The socket keeps only the job of closing it. */
class SocketTransport {
  #socket;
  #handle = null;

  constructor(socket) {
    this.#socket = socket;
  }

  /** Call once the socket is connected. What it has read already is handed on. */
  open() {
    const socket = this.#socket;
    this.#handle = socket._handle;
    this.#handle.onread = (records) => {
      socket._unrefTimer();
      this.onread(records);
    };
    this.#handle.onend = (error) => this.onend(error);
    const unread = socket.readableLength > 0 ? socket.read(socket.readableLength) : null;
    if (unread !== null) this.onread(Buffer.from(unread));
  }

  readStart() {
    this.#handle?.readStart();
  }

  readStop() {
    this.#handle?.readStop();
  }

  // Plain text that the socket still holds, such as the answer to STARTTLS, goes out first.
  write(records, encoding, done) {
    if (this.#socket.writableLength === 0) return this.#handle.write(records, encoding, done);
    this.#socket.write(records, done);
    return false;
  }

  shutdown(done) {
    if (this.#socket.writableLength === 0) this.#handle.shutdown(done);
    else this.#socket.end(done);
  }

  close(done) {
    if (this.#socket.destroyed) setImmediate(done);
    else this.#socket.once('close', () => done()).destroy();
  }

  get fd() {
    return this.#handle?.fd;
  }

  get writeQueueSize() {
    return this.#handle?.writeQueueSize;
  }

  localAddress() {
    return this.#socket._handle?.localAddress();
  }

  remoteAddress() {
    return this.#socket._handle?.remoteAddress();
  }

  static {
    for (const name of ['ref', 'unref', 'hasRef', 'setNoDelay', 'setKeepAlive']) {
      this.prototype[name] = function (...args) {
        return this.#socket._handle?.[name](...args);
      };
    }
  }
}

/** Uses any Duplex through its public methods. */
class DuplexTransport {
  #stream;

  constructor(stream) {
    this.#stream = stream;
  }

  open() {
    this.#stream.on('data', (records) => this.onread(records)).on('end', () => this.onend());
  }

  readStart() {
    this.#stream.resume();
  }

  readStop() {
    this.#stream.pause();
  }

  write(records, _encoding, done) {
    this.#stream.write(records, done);
    return false;
  }

  shutdown(done) {
    this.#stream.end(done);
  }

  close(done) {
    this.#stream.destroy();
    setImmediate(done);
  }
}

module.exports = { DuplexTransport, SocketTransport };
