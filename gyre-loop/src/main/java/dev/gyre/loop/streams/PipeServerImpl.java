package dev.gyre.loop.streams;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Pipe;
import dev.gyre.loop.PipeServer;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.loop.turn.Loop;
import java.util.Set;
import java.util.function.Consumer;

/** What is behind {@link PipeServer}. */
public final class PipeServerImpl extends StreamServerImpl implements PipeServer {
  private final Consumer<Pipe> onConnection;

  private PipeServerImpl(Loop loop, Consumer<Pipe> onConnection, ServerEndpoint endpoint) {
    super(loop, endpoint);
    this.onConnection = onConnection;
  }

  public static PipeServerImpl listen(
      Loop loop, String path, int backlog, Consumer<Pipe> onConnection) {
    return new PipeServerImpl(
        loop,
        requireNonNull(onConnection, "onConnection"),
        loop.network("listen").listen(new UnixAddress(path), backlog, Set.of()));
  }

  public static PipeServerImpl open(
      Loop loop, int descriptor, int backlog, Consumer<Pipe> onConnection) {
    return new PipeServerImpl(
        loop,
        requireNonNull(onConnection, "onConnection"),
        loop.adopting(descriptor).adoptServer(descriptor, backlog));
  }

  @Override
  public String path() {
    if (opened("getsockname").localAddress() instanceof UnixAddress address) {
      return address.path();
    }
    throw new SystemException(ErrorCode.EAFNOSUPPORT, "getsockname");
  }

  @Override
  protected void deliver(StreamEndpoint connection) {
    loop.dispatcher.dispatch(
        CallbackQueue.IO,
        this,
        onConnection,
        new PipeImpl(loop, connection, /* isConnection= */ true));
  }
}
