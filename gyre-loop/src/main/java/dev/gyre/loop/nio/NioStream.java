package dev.gyre.loop.nio;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import dev.gyre.loop.spi.StreamEndpoint;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A TCP or Unix connection on a selector. */
final class NioStream extends NioEndpoint<SocketChannel> implements StreamEndpoint {
  private @Nullable Listener listener;
  private @Nullable Chunk outgoing;
  private boolean connecting;

  NioStream(NioNetwork network, SocketChannel channel) {
    super(network, channel);
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(SocketAddress address) {
    boolean connected = SocketErrors.attempt("connect", () -> channel.connect(toJdk(address)));
    connecting = true;
    // Even a connection made at once is reported by a poll.
    want(connected ? SelectionKey.OP_WRITE : SelectionKey.OP_CONNECT, true);
  }

  @Override
  public SocketAddress remoteAddress() {
    return peer(
        channel.isConnected()
            ? SocketErrors.attempt("getpeername", channel::getRemoteAddress)
            : null);
  }

  @Override
  public void startReading() {
    if (!channel.isConnected()) {
      throw new SystemException(ErrorCode.ENOTCONN, "read");
    }
    want(SelectionKey.OP_READ, true);
  }

  @Override
  public void stopReading() {
    want(SelectionKey.OP_READ, false);
  }

  @Override
  public long tryWrite(Chunk first) {
    long total = 0;
    try {
      // Given a heap buffer, the JDK would copy all of it for every partial write.
      ByteBuffer staging = network.sendBuffer;
      for (Chunk chunk = first.advance(0); chunk != null; ) {
        int offered = chunk.gatherInto(staging.clear());
        int sent = channel.write(staging.limit(offered));
        total += sent;
        chunk = chunk.advance(sent);
        if (sent < offered) {
          break;
        }
      }
    } catch (IOException | NotYetConnectedException e) {
      throw SocketErrors.translate(e, "write");
    }
    return total;
  }

  @Override
  public void write(@Nullable Chunk first) {
    outgoing = first;
    want(SelectionKey.OP_WRITE, true);
  }

  @Override
  public void shutdown() {
    SocketErrors.attempt("shutdown", channel::shutdownOutput);
  }

  @Override
  void ready(int operations) {
    Listener reports = requireNonNull(listener);
    if (connecting && wants(operations)) {
      finishConnect(reports);
      return;
    }
    if (wants(operations & SelectionKey.OP_READ)) {
      receive(reports);
    }
    if (wants(operations & SelectionKey.OP_WRITE)) {
      send(reports);
    }
  }

  private void finishConnect(Listener reports) {
    SystemException error = null;
    try {
      if (!channel.finishConnect()) {
        return;
      }
    } catch (IOException e) {
      error = SocketErrors.translate(e, "connect");
    }
    connecting = false;
    want(SelectionKey.OP_CONNECT | SelectionKey.OP_WRITE, false);
    reports.connected(error);
  }

  private void receive(Listener reports) {
    ByteBuffer buffer = network.receiveBuffer;
    int count = READ_BYTES;
    for (int i = 0; i < READS_PER_POLL && count == READ_BYTES && wants(SelectionKey.OP_READ); i++) {
      SystemException error = null;
      try {
        count = channel.read(buffer.clear().order(ByteOrder.BIG_ENDIAN));
      } catch (IOException e) {
        count = -1;
        error = SocketErrors.translate(e, "read");
      }
      if (count > 0) {
        reports.received(buffer.flip());
      } else if (count < 0) {
        stopReading();
        reports.ended(error);
      }
    }
  }

  private void send(Listener reports) {
    Chunk first = outgoing;
    outgoing = null;
    want(SelectionKey.OP_WRITE, false);
    long sent = 0;
    SystemException error = null;
    try {
      sent = first == null ? 0 : tryWrite(first);
    } catch (SystemException e) {
      error = e;
    }
    reports.written(sent, error);
  }
}
