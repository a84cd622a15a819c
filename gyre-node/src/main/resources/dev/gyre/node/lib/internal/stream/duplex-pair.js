const { Duplex } = require('internal/stream/duplex');

/** One end of a `duplexPair`: what is written to it is read from its peer. */
class DuplexSide extends Duplex {
  #peer;
  #awaitingRead = null;

  static pair(options) {
    const sides = [new DuplexSide(options), new DuplexSide(options)];
    sides[0].#peer = sides[1];
    sides[1].#peer = sides[0];
    return sides;
  }

  _read() {
    const written = this.#awaitingRead;
    this.#awaitingRead = null;
    written?.();
  }

  _write(chunk, encoding, written) {
    if (chunk.length === 0) {
      process.nextTick(written);
      return;
    }
    this.#peer.push(chunk);
    this.#peer.#awaitingRead = written;
  }

  _final(done) {
    this.#peer.once('end', done).push(null);
  }

  /** The peer closes after a failure, without the error, and otherwise sees the end of its input. */
  _destroy(error, done) {
    const peer = this.#peer;
    if (error) process.nextTick(() => peer.destroy());
    else if (!peer.destroyed) peer.push(null);
    done(error);
  }
}

function duplexPair(options) {
  return DuplexSide.pair(options);
}

module.exports = { duplexPair };
