package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.util.Set;
import java.util.function.Consumer;

/** Listens on a Unix domain socket. Use it only on the loop's thread. */
public final class PipeServer extends StreamServer {
  private final Consumer<Pipe> onConnection;

  private PipeServer(Loop loop, Consumer<Pipe> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.onConnection = onConnection;
  }

  /**
   * Starts listening. Closing the server removes the socket's file. A path that starts with NUL is
   * in Linux's abstract namespace, and has no file. {@code onConnection} runs in poll.
   *
   * @throws SystemException such as {@code EADDRINUSE} if the file exists
   */
  public static PipeServer listen(EventLoop loop, String path, Consumer<Pipe> onConnection) {
    return listen(loop, path, DEFAULT_BACKLOG, onConnection);
  }

  /** As the shorter form, with how many connections may wait (there, 511). */
  public static PipeServer listen(
      EventLoop loop, String path, int backlog, Consumer<Pipe> onConnection) {
    return new PipeServer(
        loop.core,
        requireNonNull(onConnection, "onConnection"),
        loop.core.network("listen").listen(new UnixAddress(path), backlog, Set.of()));
  }

  /**
   * Takes over a bound socket's descriptor, and listens on it. Its file is left in place.
   *
   * @throws SystemException if it cannot listen, or {@code ENOTSUP} on the NIO backend
   */
  public static PipeServer open(
      EventLoop loop, int descriptor, int backlog, Consumer<Pipe> onConnection) {
    return new PipeServer(
        loop.core,
        requireNonNull(onConnection, "onConnection"),
        loop.core.adopting(descriptor).adoptServer(descriptor, backlog));
  }

  /**
   * The path being listened on.
   *
   * @throws SystemException {@code EBADF} once closed
   */
  public String path() {
    if (opened("getsockname").localAddress() instanceof UnixAddress address) {
      return address.path();
    }
    throw new SystemException(ErrorCode.EAFNOSUPPORT, "getsockname");
  }

  @Override
  void deliver(StreamEndpoint connection) {
    loop.dispatcher.dispatch(CallbackQueue.IO, this, onConnection, new Pipe(loop, connection));
  }
}
