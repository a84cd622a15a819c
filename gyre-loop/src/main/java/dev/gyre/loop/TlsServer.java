package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** Listens for TLS connections. Use it only on the loop's thread. */
public final class TlsServer extends StreamServer {
  private final TlsOptions options;
  private final Consumer<TlsSocket> onConnection;
  private Consumer<SystemException> onHandshakeError = error -> {};
  private Duration handshakeTimeout = Duration.ofMinutes(2);

  private TlsServer(
      Loop loop, TlsOptions options, Consumer<TlsSocket> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.options = options;
    this.onConnection = onConnection;
  }

  /**
   * Starts listening, on any free port if the address has port 0. {@code onConnection} runs in poll
   * once a handshake has succeeded, and must see to it that the socket is closed. Handshakes that
   * have begun go on when the server is closed.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  public static TlsServer listen(
      EventLoop loop,
      InetSocketAddress address,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return listen(loop, address, DEFAULT_BACKLOG, Set.of(), options, onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511) and how to bind. */
  public static TlsServer listen(
      EventLoop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> bindOptions,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return new TlsServer(
        loop.core,
        requireNonNull(options, "options"),
        requireNonNull(onConnection, "onConnection"),
        loop.core.network("listen").listen(resolved(address), backlog, bindOptions));
  }

  /**
   * Tells {@code handler} why a connection was dropped during its handshake: in poll, or in the
   * timers phase for {@code ETIMEDOUT}. With no handler it is dropped silently.
   */
  public void onHandshakeError(Consumer<SystemException> handler) {
    loop.owner.check("onHandshakeError");
    onHandshakeError = requireNonNull(handler, "handler");
  }

  /** How long later connections may take over their handshake. The default is two minutes. */
  public void setHandshakeTimeout(Duration timeout) {
    loop.owner.check("setHandshakeTimeout");
    handshakeTimeout = requireNonNull(timeout, "timeout");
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
    TlsSocket socket = TlsSocket.accepted(loop, connection, options);
    TimerHandle deadline = TimerHandle.internal(loop, () -> timeOut(socket));
    deadline.arm(Clock.toMillis(handshakeTimeout));
    socket.handshake(
        (error, nothing) -> {
          deadline.release();
          if (error == null) {
            onConnection.accept(socket);
          } else if (!socket.isClosing()) {
            socket.close();
            onHandshakeError.accept(error);
          }
        });
  }

  private void timeOut(TlsSocket socket) {
    socket.close();
    var error = new SystemException(ErrorCode.ETIMEDOUT, "handshake");
    loop.dispatcher.dispatch(CallbackQueue.IO, this, onHandshakeError, error);
  }
}
