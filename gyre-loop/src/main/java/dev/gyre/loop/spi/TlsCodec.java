package dev.gyre.loop.spi;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/**
 * Drives an {@link SSLEngine} from memory to memory, for Java's sockets and JavaScript's alike.
 * After any call, even one that threw, {@link #takeRecords} has what must go to the peer. An idle
 * codec holds no buffer.
 */
public final class TlsCodec {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);
  private static final int HEADER_BYTES = 5;
  private static final byte ALERT = 21;

  /** The engine wants room for a whole record, however little it has to write. */
  private static final ThreadLocal<ByteBuffer> ONE_RECORD = ThreadLocal.withInitial(() -> NOTHING);

  private final SSLEngine engine;
  private ByteBuffer incomplete = NOTHING;
  private ByteBuffer outgoing = NOTHING;
  private boolean started;
  private boolean peerClosed;
  private boolean renegotiating;
  private int renegotiations;
  private int completions;
  private ByteBuffer heldAlert = NOTHING;

  public TlsCodec(SSLEngine engine) {
    this.engine = engine;
  }

  public SSLEngine engine() {
    return engine;
  }

  /** Whether the first handshake has succeeded. */
  public boolean isEstablished() {
    return completions > 0;
  }

  /**
   * Counts finished handshakes. In TLS 1.3, which has only one, it also counts the tickets and key
   * updates that follow.
   */
  public int completions() {
    return completions;
  }

  /** How many further handshakes the peer has begun. Each may bring another certificate. */
  public int renegotiations() {
    return renegotiations;
  }

  /** Begins another handshake. Only for an established session older than TLS 1.3. */
  public void renegotiate() throws SSLException {
    renegotiating = true;
    engine.beginHandshake();
    answerHandshake();
  }

  /** Whether the peer has said that it will send no more. */
  public boolean isPeerClosed() {
    return peerClosed;
  }

  /** Whether the bytes so far end in the middle of a record. */
  public boolean isInsideRecord() {
    return incomplete.hasRemaining();
  }

  /**
   * Takes all of {@code records}, which may end anywhere, and gives their plain text to {@code
   * onPlain}. The first call, which may bring nothing, begins the handshake.
   */
  public void decrypt(ByteBuffer records, Consumer<ByteBuffer> onPlain) throws SSLException {
    ByteBuffer input = incomplete.hasRemaining() ? joined(incomplete, records) : records;
    incomplete = NOTHING;
    try {
      if (!started) {
        started = true;
        engine.beginHandshake();
      }
      unwrap(input, onPlain);
    } catch (SSLException failure) {
      queueAlert(failure);
      throw failure;
    }
    if (input.hasRemaining() && !peerClosed) {
      incomplete = joined(input, NOTHING);
    }
  }

  /** Takes all of {@code plain}. Only for an established session. */
  public void encrypt(ByteBuffer... plain) throws SSLException {
    for (ByteBuffer part : plain) {
      while (part.hasRemaining()) {
        SSLEngineResult result = wrap(plain);
        if (result.getStatus() == Status.CLOSED) {
          throw new SSLException("The TLS session is closed");
        }
        if (result.bytesConsumed() == 0 && result.bytesProduced() == 0) {
          throw new SSLException("Cannot write while the peer renegotiates");
        }
      }
    }
  }

  /**
   * Tells the peer that nothing more will be sent.
   *
   * @throws SSLException if the alert that ended the peer's side turns out to report a failure
   */
  public void closeOutbound() throws SSLException {
    engine.closeOutbound();
    wrap(NOTHING);
    ByteBuffer alert = heldAlert;
    heldAlert = NOTHING;
    if (alert.hasRemaining()
        && engine.unwrap(alert, ByteBuffer.allocate(alert.remaining())).getStatus()
            != Status.CLOSED) {
      throw new SSLException("The peer's last record was a warning, not the end of its data");
    }
  }

  /** Hands over the records made so far. The buffer is the caller's to keep, and may be empty. */
  public ByteBuffer takeRecords() {
    ByteBuffer records = outgoing.duplicate().flip();
    outgoing = NOTHING;
    return records;
  }

  private void unwrap(ByteBuffer input, Consumer<ByteBuffer> onPlain) throws SSLException {
    answerHandshake();
    // Plain text is never longer than its records.
    ByteBuffer plain = ByteBuffer.allocate(input.remaining());
    try {
      while (input.hasRemaining() && !peerClosed) {
        if (mustHoldBack(input)) {
          heldAlert = joined(input, NOTHING);
          peerClosed = true;
          return;
        }
        SSLEngineResult result = engine.unwrap(input, plain);
        note(result);
        switch (result.getStatus()) {
          case BUFFER_UNDERFLOW -> {
            return;
          }
          case BUFFER_OVERFLOW -> plain = grown(plain, engine.getSession().getPacketBufferSize());
          case CLOSED -> peerClosed = true;
          case OK -> {
            noteRenegotiation();
            answerHandshake();
          }
        }
      }
    } finally {
      // What came before a bad record is good.
      if (plain.position() > 0) {
        onPlain.accept(plain.flip());
      }
    }
  }

  /**
   * Before TLS 1.3, the engine stops writing once it reads the peer's closing alert, and the reply
   * would be lost. So an alert with nothing after it counts as the end, as the transport's own end
   * would, and is opened only when this side has finished writing.
   */
  private boolean mustHoldBack(ByteBuffer input) {
    int at = input.position();
    return input.get(at) == ALERT
        && input.remaining() > HEADER_BYTES
        && input.remaining() == HEADER_BYTES + input.getChar(at + 3)
        && isEstablished()
        && !renegotiating
        && !isTls13()
        && !engine.isOutboundDone();
  }

  private void noteRenegotiation() {
    if (isEstablished()
        && !renegotiating
        && engine.getHandshakeStatus() == HandshakeStatus.NEED_TASK
        && !isTls13()) {
      renegotiating = true;
      renegotiations++;
    }
  }

  public boolean isTls13() {
    return engine.getSession().getProtocol().equals("TLSv1.3");
  }

  private void answerHandshake() throws SSLException {
    while (true) {
      HandshakeStatus status = engine.getHandshakeStatus();
      if (status == HandshakeStatus.NEED_TASK) {
        // On the loop's thread, as in Node: a trip to the pool would cost more than most tasks.
        engine.getDelegatedTask().run();
      } else if (status != HandshakeStatus.NEED_WRAP || wrap(NOTHING).getStatus() != Status.OK) {
        return;
      }
    }
  }

  private SSLEngineResult wrap(ByteBuffer... plain) throws SSLException {
    ByteBuffer record = grown(ONE_RECORD.get().clear(), engine.getSession().getPacketBufferSize());
    ONE_RECORD.set(record);
    SSLEngineResult result = engine.wrap(plain, record);
    outgoing = grown(outgoing, record.position()).put(record.flip());
    note(result);
    return result;
  }

  private void note(SSLEngineResult result) {
    if (result.getHandshakeStatus() == HandshakeStatus.FINISHED) {
      completions++;
      renegotiating = false;
    }
  }

  /** Lets the peer know why the session ends. */
  private void queueAlert(SSLException failure) {
    try {
      SSLEngineResult result;
      do {
        result = wrap(NOTHING);
      } while (result.bytesProduced() > 0);
    } catch (SSLException alsoFailed) {
      failure.addSuppressed(alsoFailed);
    }
  }

  private static ByteBuffer joined(ByteBuffer first, ByteBuffer second) {
    return ByteBuffer.allocate(first.remaining() + second.remaining())
        .put(first.duplicate())
        .put(second.duplicate())
        .flip();
  }

  private static ByteBuffer grown(ByteBuffer filling, int room) {
    if (filling.remaining() >= room) {
      return filling;
    }
    return ByteBuffer.allocate(2 * filling.position() + room).put(filling.duplicate().flip());
  }
}
