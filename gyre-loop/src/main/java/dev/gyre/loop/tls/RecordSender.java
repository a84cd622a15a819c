package dev.gyre.loop.tls;

import dev.gyre.loop.Callback;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gets TLS records to the transport whole and in order, whoever made them. */
final class RecordSender {
  private final StreamEndpoint transport;
  private @Nullable Chunk unsent;
  private @Nullable Callback<@Nullable Void> onSent;
  private @Nullable SystemException failure;
  private boolean owesShutdown;

  RecordSender(StreamEndpoint transport) {
    this.transport = transport;
  }

  /** Once sending has failed, nothing more is sent. */
  @Nullable SystemException failure() {
    return failure;
  }

  void send(ByteBuffer records) {
    if (failure != null || !records.hasRemaining()) {
      return;
    }
    Chunk chunk = new Chunk();
    chunk.wrap(records);
    if (unsent != null) {
      Chunk last = unsent;
      while (last.next != null) {
        last = last.next;
      }
      last.next = chunk;
      return;
    }
    try {
      transport.tryWrite(chunk);
      sendRest(chunk);
    } catch (SystemException error) {
      failure = error;
    }
  }

  /** Has {@code done} run in poll once nothing is unsent. Returns false if that is so already. */
  boolean whenSent(Callback<@Nullable Void> done) {
    onSent = unsent == null ? null : done;
    return unsent != null;
  }

  void shutdownWhenSent() {
    if (failure != null) {
      throw failure;
    }
    owesShutdown = unsent != null;
    if (!owesShutdown) {
      transport.shutdown();
    }
  }

  /** The transport's report. */
  void written(@Nullable SystemException error) {
    failure = error;
    sendRest(error == null ? unsent : null);
    if (unsent != null) {
      return;
    }
    if (owesShutdown) {
      try {
        shutdownWhenSent();
      } catch (SystemException peerIsGone) {
        failure = peerIsGone;
      }
    }
    Callback<@Nullable Void> done = onSent;
    onSent = null;
    if (done != null) {
      done.done(failure, null);
    }
  }

  private void sendRest(@Nullable Chunk first) {
    unsent = first == null ? null : first.advance(0);
    if (unsent != null) {
      transport.write(unsent);
    }
  }
}
