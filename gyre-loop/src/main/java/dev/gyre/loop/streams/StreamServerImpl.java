package dev.gyre.loop.streams;

import dev.gyre.loop.StreamServer;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.timers.TimerHandleImpl;
import dev.gyre.loop.turn.Loop;

/** What is behind {@link StreamServer}. */
public abstract class StreamServerImpl extends IoHandleImpl implements StreamServer {
  private static final long RETRY_MILLIS = 100;

  private final ServerEndpoint endpoint;
  private final Reports reports = new Reports();
  private final TimerHandleImpl retry;

  protected StreamServerImpl(Loop loop, ServerEndpoint endpoint) {
    super(loop);
    this.endpoint = endpoint;
    retry = TimerHandleImpl.internal(loop.timerPhase, this::startAccepting);
    retry.setReferenced(false);
    open();
    setActive(true);
    startAccepting();
  }

  /** Wraps a connection, and calls back with it. */
  protected abstract void deliver(StreamEndpoint connection);

  @Override
  protected final Endpoint endpoint() {
    return endpoint;
  }

  @Override
  protected final void release() {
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
