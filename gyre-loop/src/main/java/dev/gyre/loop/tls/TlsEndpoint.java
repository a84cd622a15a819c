package dev.gyre.loop.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.TlsCodec;
import dev.gyre.loop.turn.Loop;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.cert.CertificateException;
import java.util.ArrayDeque;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts between a stream and its backend, so that the write queue, back-pressure and close order
 * are the same code as for TCP. Connecting lasts until the handshake is over.
 */
final class TlsEndpoint implements StreamEndpoint {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private final Loop loop;
  private final StreamEndpoint transport;
  private final TlsCodec codec;
  private final PeerCheck peerCheck;
  private final RecordSender sender;
  private final ArrayDeque<ByteBuffer> unread = new ArrayDeque<>(1);
  private @Nullable Listener stream;
  private boolean handshaking;
  private boolean reading;
  private boolean transportReading;
  private boolean inputOver;
  private @Nullable SystemException inputError;
  private boolean closed;

  TlsEndpoint(Loop loop, StreamEndpoint transport, SSLEngine engine) {
    this.loop = loop;
    this.transport = transport;
    this.codec = new TlsCodec(engine);
    this.peerCheck = new PeerCheck(codec, loop.backend::nowNanos);
    this.sender = new RecordSender(transport);
  }

  @Override
  public void attach(Listener listener) {
    stream = listener;
    transport.attach(new Reports());
  }

  @Override
  public void connect(SocketAddress address) {
    handshaking = true;
    if (codec.engine().getUseClientMode()) {
      transport.connect(address);
    } else {
      readAsNeeded();
    }
  }

  @Override
  public void startReading() {
    reading = true;
    if (unread.isEmpty() && !inputOver) {
      readAsNeeded();
    } else {
      loop.mailbox.report(this::deliver);
    }
  }

  @Override
  public void stopReading() {
    reading = false;
    readAsNeeded();
  }

  /** Bytes that were encrypted could not be given back, should the transport not take them. */
  @Override
  public long tryWrite(Chunk first) {
    return 0;
  }

  @Override
  public void write(@Nullable Chunk first) {
    long waiting = 0;
    for (Chunk chunk = first; chunk != null && waiting < READ_BYTES; chunk = chunk.next) {
      waiting += chunk.remaining;
    }
    ByteBuffer plain = ByteBuffer.allocate((int) Math.min(waiting, READ_BYTES));
    int length = first == null ? 0 : first.gatherInto(plain);
    Callback<@Nullable Void> report = (error, nothing) -> reportWritten(first, length, error);
    try {
      codec.encrypt(plain);
    } catch (SSLException failure) {
      loop.defer(() -> report.done(protocolError("write", failure), null));
      return;
    }
    sender.send(codec.takeRecords());
    if (!sender.whenSent(report)) {
      loop.defer(() -> report.done(sender.failure(), null));
    }
  }

  private void reportWritten(@Nullable Chunk first, int length, @Nullable SystemException error) {
    if (closed) {
      return;
    }
    if (first != null && error == null) {
      first.advance(length);
    }
    requireNonNull(stream).written(error == null ? length : 0, error);
  }

  @Override
  public void shutdown() {
    try {
      codec.closeOutbound();
    } catch (SSLException failure) {
      throw protocolError("shutdown", failure);
    }
    sender.send(codec.takeRecords());
    sender.shutdownWhenSent();
  }

  @Override
  public void close() {
    closed = true;
    transport.close();
  }

  @Override
  public int descriptor() {
    return transport.descriptor();
  }

  @Override
  public SocketAddress localAddress() {
    return transport.localAddress();
  }

  @Override
  public SocketAddress remoteAddress() {
    return transport.remoteAddress();
  }

  @Override
  public void set(Option option, int value) {
    transport.set(option, value);
  }

  private void readAsNeeded() {
    boolean needed = (handshaking || reading) && !inputOver && !closed;
    if (needed && !transportReading) {
      transport.startReading();
    } else if (!needed && transportReading && !closed) {
      transport.stopReading();
    }
    transportReading = needed;
  }

  private void receive(ByteBuffer records) {
    int unreadBefore = unread.size();
    try {
      codec.decrypt(records, unread::add);
      inputOver = codec.isPeerClosed();
    } catch (SSLException failure) {
      failInput(failure);
    }
    ByteBuffer reply = codec.takeRecords();
    try {
      peerCheck.run();
      sender.send(reply);
    } catch (SSLException | CertificateException refusal) {
      while (unread.size() > unreadBefore) {
        unread.removeLast();
      }
      // Nothing more may be written to this peer either.
      codec.engine().closeOutbound();
      failInput(refusal);
    }
    report();
  }

  private void failInput(Exception cause) {
    inputOver = true;
    inputError = protocolError(handshaking ? "handshake" : "read", cause);
  }

  private void report() {
    if (handshaking && (inputOver || codec.isEstablished())) {
      handshaking = false;
      boolean succeeded = codec.isEstablished() && inputError == null;
      if (!succeeded) {
        unread.clear();
        if (inputError == null) {
          inputError = new SystemException(ErrorCode.ECONNRESET, "handshake");
        }
      }
      readAsNeeded();
      requireNonNull(stream).connected(succeeded ? null : inputError);
    }
    readAsNeeded();
    deliver();
  }

  private void deliver() {
    boolean finished = false;
    try {
      while (reading && !closed && !unread.isEmpty()) {
        requireNonNull(stream).received(unread.remove());
      }
      finished = true;
    } finally {
      if (!finished) {
        loop.mailbox.report(this::deliver);
      }
    }
    readAsNeeded();
    if (reading && !closed && inputOver) {
      reading = false;
      requireNonNull(stream).ended(inputError);
    }
  }

  private static SystemException protocolError(String operation, Exception cause) {
    return new SystemException(ErrorCode.EPROTO, operation, cause);
  }

  private final class Reports implements Listener {
    @Override
    public void connected(@Nullable SystemException error) {
      if (error == null) {
        receive(NOTHING);
      } else {
        ended(error);
      }
    }

    @Override
    public void received(ByteBuffer records) {
      receive(records);
    }

    /** Many peers end without saying so in TLS; as in Node and the JDK, that is a plain end. */
    @Override
    public void ended(@Nullable SystemException error) {
      transportReading = false;
      inputOver = true;
      inputError =
          error == null && codec.isInsideRecord()
              ? protocolError("read", new SSLException("The connection ended inside a record"))
              : error;
      report();
    }

    @Override
    public void written(long bytes, @Nullable SystemException error) {
      sender.written(error);
    }
  }
}
