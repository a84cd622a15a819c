package dev.gyre.loop;

import java.net.InetSocketAddress;
import java.util.Set;
import java.util.function.Consumer;

/** Listens for TCP connections. Use it only on the loop's thread. */
public interface TcpServer extends StreamServer {

  /**
   * Starts listening, on any free port if the address has port 0. {@code onConnection} runs in
   * poll, and must see to it that the socket is closed.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  static TcpServer listen(
      EventLoop loop, InetSocketAddress address, Consumer<TcpSocket> onConnection) {
    return listen(loop, address, DEFAULT_BACKLOG, Set.of(), onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511) and how to bind. */
  static TcpServer listen(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> options,
      Consumer<TcpSocket> onConnection) {
    return Installed.MACHINERY.listenTcp(loop, address, backlog, options, onConnection);
  }

  /**
   * Takes over a bound socket's descriptor, and listens on it.
   *
   * @throws SystemException if it cannot listen, or {@code ENOTSUP} on the NIO backend
   */
  static TcpServer open(
      EventLoop loop, int descriptor, int backlog, Consumer<TcpSocket> onConnection) {
    return Installed.MACHINERY.openTcpServer(loop, descriptor, backlog, onConnection);
  }

  /**
   * The address being listened on, with its actual port.
   *
   * @throws SystemException {@code EBADF} once closed
   */
  InetSocketAddress localAddress();
}
