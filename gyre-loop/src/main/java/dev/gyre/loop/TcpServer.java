package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.function.Consumer;

/** Listens for TCP connections. Use it only on the loop's thread. */
public final class TcpServer extends StreamServer {
  private final Consumer<TcpSocket> onConnection;

  private TcpServer(Loop loop, Consumer<TcpSocket> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.onConnection = onConnection;
  }

  /**
   * Starts listening, on any free port if the address has port 0. {@code onConnection} runs in
   * poll, and must see to it that the socket is closed.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  public static TcpServer listen(
      EventLoop loop, InetSocketAddress address, Consumer<TcpSocket> onConnection) {
    return listen(loop, address, DEFAULT_BACKLOG, Set.of(), onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511) and how to bind. */
  public static TcpServer listen(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> options,
      Consumer<TcpSocket> onConnection) {
    return new TcpServer(
        loop.core,
        requireNonNull(onConnection, "onConnection"),
        loop.core.network("listen").listen(resolved(address), backlog, options));
  }

  /**
   * Takes over a bound socket's descriptor, and listens on it.
   *
   * @throws SystemException if it cannot listen, or {@code ENOTSUP} on the NIO backend
   */
  public static TcpServer open(
      EventLoop loop, int descriptor, int backlog, Consumer<TcpSocket> onConnection) {
    return new TcpServer(
        loop.core,
        requireNonNull(onConnection, "onConnection"),
        loop.core.adopting(descriptor).adoptServer(descriptor, backlog));
  }

  /**
   * The address being listened on, with its actual port.
   *
   * @throws SystemException {@code EBADF} once closed
   */
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  @Override
  void deliver(StreamEndpoint connection) {
    loop.dispatcher.dispatch(CallbackQueue.IO, this, onConnection, new TcpSocket(loop, connection));
  }
}
