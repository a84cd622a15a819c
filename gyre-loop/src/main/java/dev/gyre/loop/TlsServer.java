package dev.gyre.loop;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** Listens for TLS connections. Use it only on the loop's thread. */
public interface TlsServer extends StreamServer {

  /**
   * Starts listening, on any free port if the address has port 0. {@code onConnection} runs in poll
   * once a handshake has succeeded, and must see to it that the socket is closed. Handshakes that
   * have begun go on when the server is closed.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  static TlsServer listen(
      EventLoop loop,
      InetSocketAddress address,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return listen(loop, address, DEFAULT_BACKLOG, Set.of(), options, onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511) and how to bind. */
  static TlsServer listen(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> bindOptions,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return Installed.MACHINERY.listenTls(
        loop, address, backlog, bindOptions, options, onConnection);
  }

  /**
   * Tells {@code handler} why a connection was dropped during its handshake: in poll, or in the
   * timers phase for {@code ETIMEDOUT}. With no handler it is dropped silently.
   */
  void onHandshakeError(Consumer<SystemException> handler);

  /** How long later connections may take over their handshake. The default is two minutes. */
  void setHandshakeTimeout(Duration timeout);

  /**
   * The address being listened on, with its actual port.
   *
   * @throws SystemException {@code EBADF} once closed
   */
  InetSocketAddress localAddress();
}
