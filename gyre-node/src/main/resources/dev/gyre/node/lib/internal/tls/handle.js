// A stream handle that encrypts, over another that carries the records.
const { Buffer } = require('buffer');
const { keepContext } = require('internal/async-context');

const sessions = binding('tls.Session');

const ignore = () => {};

/**
 * Its `owner` hears `completed()`, `renegotiating()` and `failed(error)`. A server's session is started late,
 * once the first bytes have said which name is wanted: until then, `owner.gotEarlyBytes(all)`.
 */
class TlsHandle {
  /** The binding's session, or null before start(). */
  session = null;
  established = false;
  onread = ignore;
  onend = ignore;
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  #transport;
  #owner;
  #early = Buffer.alloc(0);
  /** The write or shutdown that waits for the owner to accept the peer. */
  #waiting = null;
  #trusted = false;
  #completions = 0;
  #renegotiations = 0;
  #ended = false;
  #closed = false;

  constructor(transport, owner) {
    this.#transport = transport;
    this.#owner = owner;
    transport.onread = keepContext((records) => this.#receive(records));
    transport.onend = keepContext((error) => this.#end(error));
  }

  start(session) {
    this.session = session;
    const early = this.#early;
    this.#early = null;
    this.#receive(early);
    if (!this.#closed) this.#transport.readStart();
  }

  #receive(records) {
    if (this.#closed) return;
    if (this.session === null) {
      this.#early = Buffer.concat([this.#early, records]);
      return this.#owner.gotEarlyBytes(this.#early);
    }
    const [plain, reply, completions, renegotiations, peerClosed, error] = sessions.receive(
      this.session,
      records,
      this.#owner.chooseProtocol,
    );
    if (renegotiations > this.#renegotiations) {
      this.#renegotiations = renegotiations;
      this.#owner.renegotiating();
      if (this.#closed) return;
    }
    if (reply !== undefined) this.#sendUnasked(reply);
    // The owner judges the peer before any of what it sent is delivered.
    while (this.#completions < completions && !this.#closed) this.#complete();
    if (plain !== undefined && !this.#closed) {
      this.bytesRead += plain.byteLength;
      this.onread(Buffer.from(plain));
    }
    if (this.#closed) return;
    if (error !== undefined) this.#owner.failed(error);
    else if (peerClosed) this.#end();
  }

  // If the transport is broken, its reading side says so.
  #sendUnasked(records) {
    try {
      this.#transport.write(Buffer.from(records), 'buffer', ignore);
    } catch {}
  }

  renegotiate(requestCert, rejectUnauthorized) {
    this.#sendUnasked(sessions.renegotiate(this.session, requestCert, rejectUnauthorized));
    this.#transport.readStart();
  }

  #complete() {
    this.#completions++;
    this.established = true;
    this.#owner.completed();
    if (this.#closed) return;
    if (!this.reading) this.#transport.readStop();
    this.#trusted = true;
    this.#resumeWaiting();
  }

  #resumeWaiting(error) {
    const waiting = this.#waiting;
    this.#waiting = null;
    waiting?.(error);
  }

  #end(error) {
    if (this.#ended || this.#closed) return;
    this.#ended = !error;
    this.onend(error);
  }

  readStart() {
    this.reading = true;
    this.#transport.readStart();
  }

  // The handshake goes on although nobody wants data yet.
  readStop() {
    this.reading = false;
    if (this.established) this.#transport.readStop();
  }

  write(chunk, encoding, done) {
    return this.writev([{ chunk, encoding }], done);
  }

  writev(entries, done) {
    const parts = entries.map(({ chunk, encoding }) =>
      typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    for (const part of parts) this.bytesWritten += part.byteLength;
    const send = () => this.#transport.write(Buffer.from(sessions.encrypt(this.session, parts)), 'buffer', done);
    if (this.#trusted) return send();
    this.#waiting = keepContext((cancelled) => {
      if (cancelled) return done(cancelled);
      try {
        if (!send()) return;
      } catch (error) {
        return done(error);
      }
      done();
    });
    return false;
  }

  shutdown(done) {
    if (!this.#trusted && !this.#ended) {
      this.#waiting = keepContext((cancelled) => (cancelled ? done(cancelled) : this.shutdown(done)));
      return;
    }
    try {
      if (this.#trusted) this.#sendUnasked(sessions.close(this.session));
    } catch (error) {
      this.#owner.failed(error);
      return done(error);
    }
    this.#transport.shutdown(done);
  }

  close(done) {
    this.#closed = true;
    this.reading = false;
    this.#transport.close(() => {
      this.#resumeWaiting(require('internal/net/errors').systemError('ECANCELED', 'write'));
      done?.();
    });
  }

  /** Why the peer's certificate cannot be trusted, or null. Database drivers call this as `socket.ssl.verifyError()`. */
  verifyError() {
    return sessions.verify(this.session) ?? null;
  }

  get writeQueueSize() {
    return this.#transport.writeQueueSize ?? 0;
  }

  get fd() {
    return this.#transport.fd ?? -1;
  }

  static {
    const plain = ['connect', 'ref', 'unref', 'hasRef', 'setNoDelay', 'setKeepAlive', 'localAddress', 'remoteAddress'];
    for (const name of plain) {
      this.prototype[name] = function (...args) {
        return this.#transport[name]?.(...args);
      };
    }
  }
}

module.exports = { TlsHandle };
