package dev.gyre.loop.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsServer;
import dev.gyre.loop.TlsSocket;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.streams.StreamServerImpl;
import dev.gyre.loop.timers.Clock;
import dev.gyre.loop.timers.TimerHandleImpl;
import dev.gyre.loop.turn.Loop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** What is behind {@link TlsServer}. */
public final class TlsServerImpl extends StreamServerImpl implements TlsServer {
  private final TlsOptions options;
  private final Consumer<TlsSocket> onConnection;
  private Consumer<SystemException> onHandshakeError = error -> {};
  private Duration handshakeTimeout = Duration.ofMinutes(2);

  private TlsServerImpl(
      Loop loop, TlsOptions options, Consumer<TlsSocket> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.options = options;
    this.onConnection = onConnection;
  }

  public static TlsServerImpl listen(
      Loop loop,
      InetSocketAddress address,
      int backlog,
      Set<BindOption> bindOptions,
      TlsOptions options,
      Consumer<TlsSocket> onConnection) {
    return new TlsServerImpl(
        loop,
        requireNonNull(options, "options"),
        requireNonNull(onConnection, "onConnection"),
        loop.network("listen").listen(resolved(address), backlog, bindOptions));
  }

  @Override
  public void onHandshakeError(Consumer<SystemException> handler) {
    loop.owner.check("onHandshakeError");
    onHandshakeError = requireNonNull(handler, "handler");
  }

  @Override
  public void setHandshakeTimeout(Duration timeout) {
    loop.owner.check("setHandshakeTimeout");
    handshakeTimeout = requireNonNull(timeout, "timeout");
  }

  @Override
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  @Override
  protected void deliver(StreamEndpoint connection) {
    TlsSocketImpl socket = TlsSocketImpl.accepted(loop, connection, options);
    TimerHandleImpl deadline = TimerHandleImpl.internal(loop.timerPhase, () -> timeOut(socket));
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

  private void timeOut(TlsSocketImpl socket) {
    socket.close();
    var error = new SystemException(ErrorCode.ETIMEDOUT, "handshake");
    loop.dispatcher.dispatch(CallbackQueue.IO, this, onHandshakeError, error);
  }
}
