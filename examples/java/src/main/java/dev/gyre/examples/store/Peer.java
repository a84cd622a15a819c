package dev.gyre.examples.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Framing;
import dev.gyre.loop.TcpSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends lines to a server, and connects again as needed. A line may be lost: Raft repeats itself.
 */
final class Peer {
  static final Framing LINES = Framing.lines(64 * 1024);

  private static final Duration CONNECT_TIMEOUT = Duration.ofMillis(500);
  private static final int MOST_QUEUED_BYTES = 1 << 20;

  private final EventLoop loop;
  private final InetSocketAddress address;
  private final Consumer<String> onReply;
  private @Nullable TcpSocket socket;

  Peer(EventLoop loop, InetSocketAddress address, Consumer<String> onReply) {
    this.loop = loop;
    this.address = address;
    this.onReply = onReply;
  }

  static ByteBuffer frame(String line) {
    return LINES.frame(ByteBuffer.wrap(line.getBytes(ISO_8859_1)));
  }

  /** One character for each byte, so that values in any encoding come back unchanged. */
  static String text(ByteBuffer line) {
    return ISO_8859_1.decode(line).toString();
  }

  void send(String line) {
    if (socket == null || socket.isClosing()) {
      socket = connect();
    }
    if (socket.queuedBytes() < MOST_QUEUED_BYTES) {
      socket.write(frame(line));
    }
  }

  void close() {
    if (socket != null) {
      socket.close();
    }
  }

  private TcpSocket connect() {
    TcpSocket opened = TcpSocket.create(loop);
    opened.setNoDelay(true);
    opened.onError(error -> opened.close());
    opened.connect(
        address,
        CONNECT_TIMEOUT,
        (error, nothing) -> {
          if (error != null) {
            opened.close();
          } else {
            opened.read(LINES, line -> onReply.accept(text(line)), opened::close);
          }
        });
    return opened;
  }
}
