package dev.gyre.loop.nio;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.DescriptorReserve;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.Executor;

/** Sockets on one selector, and the buffers that they share. */
final class NioNetwork implements Network {
  private static final int SEND_BYTES = 256 * 1024;

  final Selector selector;
  final ByteBuffer receiveBuffer = ByteBuffer.allocateDirect(StreamEndpoint.READ_BYTES);
  final ByteBuffer sendBuffer = ByteBuffer.allocateDirect(SEND_BYTES);
  private final Executor reporter;
  private boolean anyClosed;

  NioNetwork(Selector selector, Executor reporter) {
    this.selector = selector;
    this.reporter = reporter;
  }

  @Override
  public StreamEndpoint openStream(StandardProtocolFamily family) {
    return new NioStream(this, open("socket", () -> SocketChannel.open(family)));
  }

  @Override
  public ServerEndpoint listen(SocketAddress address, int backlog, Set<BindOption> options) {
    NioServer server =
        new NioServer(
            this, open("listen", () -> ServerSocketChannel.open(Network.familyOf(address))));
    try {
      server.listen(address, backlog, options);
      return server;
    } catch (SystemException error) {
      server.close();
      throw error;
    }
  }

  @Override
  public DatagramEndpoint openDatagram(StandardProtocolFamily family) {
    return new NioDatagram(this, open("socket", () -> DatagramChannel.open(family)));
  }

  @Override
  public StreamEndpoint adoptStream(int descriptor) {
    StreamEndpoint stream = ThreadedStream.standard(descriptor, reporter);
    return descriptor == 0 ? new StandardInput(stream, reporter) : stream;
  }

  private static <T> T open(String syscall, SocketErrors.Action<T> opening) {
    DescriptorReserve.require(1, syscall);
    return SocketErrors.attempt(syscall, opening);
  }

  void closed() {
    anyClosed = true;
  }

  /** The JDK keeps a closed channel's descriptor until its selector next selects. */
  void releaseClosed() {
    if (anyClosed) {
      anyClosed = false;
      SocketErrors.attempt("close", () -> selector.selectNow(stillReadyLater -> {}));
    }
  }
}
