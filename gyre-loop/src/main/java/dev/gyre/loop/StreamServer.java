package dev.gyre.loop;

import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;

/**
 * A listening socket. Use it only on the loop's thread.
 *
 * <p>Connections arrive in poll: one a turn, or with Node 10's order all that are waiting. Closing
 * the server leaves them open. When accepting fails, as it does once the process is out of
 * descriptors, the server tells {@link #onError} if that is set, and tries again after 100 ms;
 * meanwhile new connections wait in the backlog.
 */
public abstract class StreamServer extends IoHandle {
  static final int DEFAULT_BACKLOG = 511;
  private static final long RETRY_MILLIS = 100;

  private final ServerEndpoint endpoint;
  private final Reports reports = new Reports();
  private final TimerHandle retry;

  StreamServer(Loop loop, ServerEndpoint endpoint) {
    super(loop);
    this.endpoint = endpoint;
    retry = TimerHandle.internal(loop, this::startAccepting);
    retry.setReferenced(false);
    open();
    setActive(true);
    startAccepting();
  }

  /** Wraps a connection, and calls back with it. */
  abstract void deliver(StreamEndpoint connection);

  @Override
  final Endpoint endpoint() {
    return endpoint;
  }

  @Override
  final void release() {
    retry.release();
    endpoint.close();
  }

  private void startAccepting() {
    endpoint.startAccepting(reports, loop.profile.acceptsAllWaitingConnections());
  }

  private final class Reports implements ServerEndpoint.Listener {
    @Override
    public void accepted(StreamEndpoint connection) {
      deliver(connection);
    }

    @Override
    public void acceptFailed(SystemException error) {
      // The connection is still waiting, so trying again at once would spin.
      endpoint.stopAccepting();
      retry.arm(RETRY_MILLIS);
      if (hasErrorHandler()) {
        reportError(error);
      }
    }
  }
}
