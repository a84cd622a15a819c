package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.turn.Loop;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.function.Consumer;

/** What is behind {@link TcpServer}. */
public final class TcpServerImpl extends StreamServerImpl implements TcpServer {
  private final Consumer<TcpSocket> onConnection;

  private TcpServerImpl(Loop loop, Consumer<TcpSocket> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.onConnection = onConnection;
  }

  public static TcpServerImpl listen(
      Loop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> options,
      Consumer<TcpSocket> onConnection) {
    return new TcpServerImpl(
        loop,
        requireNonNull(onConnection, "onConnection"),
        loop.network("listen").listen(resolved(address), backlog, options));
  }

  public static TcpServerImpl open(
      Loop loop, int descriptor, int backlog, Consumer<TcpSocket> onConnection) {
    return new TcpServerImpl(
        loop,
        requireNonNull(onConnection, "onConnection"),
        loop.adopting(descriptor).adoptServer(descriptor, backlog));
  }

  @Override
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  @Override
  protected void deliver(StreamEndpoint connection) {
    loop.dispatcher.dispatch(
        CallbackQueue.IO, this, onConnection, new TcpSocketImpl(loop, connection));
  }
}
