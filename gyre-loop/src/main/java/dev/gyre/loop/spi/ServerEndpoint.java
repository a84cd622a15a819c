package dev.gyre.loop.spi;

import dev.gyre.loop.SystemException;

/** A listening socket. */
public interface ServerEndpoint extends Endpoint {
  /** Hears of connections. Its methods may stop or close the endpoint. */
  interface Listener {
    void accepted(StreamEndpoint connection);

    void acceptFailed(SystemException error);
  }

  /** Reports one connection a poll, or all that are waiting. */
  void startAccepting(Listener listener, boolean allWaiting);

  void stopAccepting();
}
