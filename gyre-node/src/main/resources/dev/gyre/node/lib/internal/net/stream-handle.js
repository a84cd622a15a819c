// What a Socket reads from and writes to: a TCP or Unix socket, a pipe or a terminal of the loop.
const { Buffer } = require('buffer');
const { captureContext, runInContext } = require('internal/async-context');

const streams = binding('net.Stream');

const ignore = () => {};

/** Whether Java encodes this text itself, which saves making a Buffer. */
function isLatin1(encoding) {
  return encoding === 'latin1' || encoding === 'binary' || encoding === 'ascii';
}

function toSendable(data, encoding) {
  if (typeof data !== 'string' || isLatin1(encoding)) return data;
  if (!encoding || encoding === 'utf8') return data.toWellFormed();
  if (encoding !== 'buffer') return Buffer.from(data, encoding);
  throw require('internal/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Second argument must be a buffer');
}

class StreamHandle {
  /** The Java stream, or null before connecting and after closing. */
  native = null;
  /** Gets each chunk that is read. */
  onread = ignore;
  /** Hears that nothing more can be read, with the error if there is one. */
  onend = ignore;
  /** Whether an IPv4 peer is shown as `::ffff:a.b.c.d`, as on a server that listens on `::`. */
  isIPv6 = false;
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  /** A socket closes in the context that it was opened in, whoever destroys it. */
  #context = captureContext();
  #reader = null;
  #referenced = true;

  constructor(native = null, isPipe = false) {
    this.isPipe = isPipe;
    if (native !== null) this.#attach(native);
  }

  static fromDescriptor(fd) {
    const { stream, isPipe } = streams.open(fd);
    return new StreamHandle(stream, isPipe);
  }

  #attach(native) {
    this.native = native;
    this.#reader = streams.reader(
      native,
      (memory) => {
        this.bytesRead += memory.byteLength;
        this.onread(Buffer.from(memory));
      },
      (error) => this.onend(error),
    );
    if (!this.#referenced) streams.setReferenced(native, false);
  }

  /** Connects to `{ path }` or `{ address, port, localAddress, localPort }`, giving up any earlier attempt. */
  connect({ path, address, port, localAddress, localPort }, done) {
    if (this.native !== null) this.close();
    this.isIPv6 = Boolean(address?.includes(':'));
    const sockets = binding('net.Socket');
    this.#attach(
      path === undefined
        ? sockets.connectTcp(address, port, localAddress, localPort, done)
        : sockets.connectUnix(path, done),
    );
  }

  readStart() {
    this.reading = true;
    if (this.native !== null) streams.startReading(this.native, this.#reader);
  }

  readStop() {
    this.reading = false;
    if (this.native !== null) streams.stopReading(this.native);
  }

  /** Returns true if every byte was taken at once. Otherwise `done(error)` follows later. */
  write(data, encoding, done) {
    return this.#count(streams.write(this.native, toSendable(data, encoding), isLatin1(encoding), done));
  }

  /** As write(), for `{ chunk, encoding }` entries, in one system call. */
  writev(entries, done) {
    const parts = [];
    for (const { chunk, encoding } of entries) parts.push(toSendable(chunk, encoding), isLatin1(encoding));
    return this.#count(streams.writeAll(this.native, parts, done));
  }

  // The binding gives the length, negated if some of it had to be queued.
  #count(signedLength) {
    this.bytesWritten += Math.abs(signedLength);
    return signedLength >= 0;
  }

  shutdown(done) {
    const error = streams.shutdown(this.native, done);
    if (error !== undefined) process.nextTick(done, error);
  }

  /** Calls `done` in the close phase. */
  close(done) {
    const { native } = this;
    this.native = null;
    this.reading = false;
    runInContext(this.#context, streams.close, native, done);
  }

  /** As close(), but the peer sees a reset. */
  reset(done) {
    if (this.native === null) return this.close(done);
    runInContext(this.#context, binding('net.Socket').reset, this.native, done);
    this.native = null;
  }

  ref() {
    this.#setReferenced(true);
  }

  unref() {
    this.#setReferenced(false);
  }

  hasRef() {
    return this.#referenced;
  }

  #setReferenced(referenced) {
    this.#referenced = referenced;
    if (this.native !== null) streams.setReferenced(this.native, referenced);
  }

  setNoDelay(enable) {
    if (this.native !== null) binding('net.Socket').setNoDelay(this.native, enable);
  }

  setKeepAlive(enable, delaySeconds) {
    if (this.native !== null) binding('net.Socket').setKeepAlive(this.native, enable, delaySeconds);
  }

  /** Returns `{ address, family, port }`, or undefined unless this is a TCP socket. */
  localAddress() {
    return this.native === null ? undefined : binding('net.Socket').localAddress(this.native, this.isIPv6);
  }

  remoteAddress() {
    return this.native === null ? undefined : binding('net.Socket').remoteAddress(this.native, this.isIPv6);
  }

  get writeQueueSize() {
    return this.native === null ? 0 : streams.queuedBytes(this.native);
  }

  get fd() {
    return this.native === null ? -1 : streams.descriptor(this.native);
  }
}

module.exports = { StreamHandle };
