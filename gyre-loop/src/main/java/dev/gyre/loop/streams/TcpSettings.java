package dev.gyre.loop.streams;

import dev.gyre.loop.spi.Endpoint;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The options of a TCP connection, which may be asked for before there is a socket to set them on.
 */
public final class TcpSettings {
  // As in Node. Linux's own values take 11 minutes to give up on a dead peer.
  private static final int PROBE_INTERVAL_SECONDS = 1;
  private static final int PROBES = 10;

  private boolean noDelay;
  private @Nullable Duration keepAlive;

  public void setNoDelay(@Nullable Endpoint socket, boolean on) {
    noDelay = on;
    if (socket != null) {
      socket.set(Endpoint.Option.NO_DELAY, on ? 1 : 0);
    }
  }

  public void setKeepAlive(@Nullable Endpoint socket, boolean on, Duration idle) {
    keepAlive = on ? idle : null;
    if (socket != null) {
      socket.set(Endpoint.Option.KEEP_ALIVE, on ? 1 : 0);
      if (on && idle.toSeconds() > 0) {
        socket.set(
            Endpoint.Option.KEEP_ALIVE_SECONDS,
            (int) Math.min(idle.toSeconds(), Integer.MAX_VALUE));
        socket.set(Endpoint.Option.KEEP_ALIVE_INTERVAL_SECONDS, PROBE_INTERVAL_SECONDS);
        socket.set(Endpoint.Option.KEEP_ALIVE_PROBES, PROBES);
      }
    }
  }

  public void applyTo(Endpoint newSocket) {
    if (noDelay) {
      setNoDelay(newSocket, true);
    }
    if (keepAlive != null) {
      setKeepAlive(newSocket, true, keepAlive);
    }
  }
}
