package dev.gyre.loop.spi;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.SocketAddress;
import java.util.Set;

/** What a backend holds open for one handle. {@link Network} says how failures arrive. */
public interface Endpoint {
  /** A setting whose value is a number, or 0 and 1 for off and on. */
  enum Option {
    NO_DELAY,
    KEEP_ALIVE,
    KEEP_ALIVE_SECONDS,
    KEEP_ALIVE_INTERVAL_SECONDS,
    KEEP_ALIVE_PROBES,
    RESET_ON_CLOSE,
    SEND_BUFFER_BYTES,
    RECEIVE_BUFFER_BYTES,
    BROADCAST,
    TTL,
    MULTICAST_TTL,
    MULTICAST_LOOPBACK
  }

  /** The system's descriptor, or -1 if there is none to show. */
  default int descriptor() {
    return -1;
  }

  default void bind(SocketAddress address, Set<BindOption> options) {
    throw new SystemException(ErrorCode.ENOTSOCK, "bind");
  }

  default SocketAddress localAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getsockname");
  }

  default SocketAddress remoteAddress() {
    throw new SystemException(ErrorCode.ENOTSOCK, "getpeername");
  }

  default void set(Option option, int value) {
    throw new SystemException(ErrorCode.ENOTSOCK, "setsockopt");
  }

  default int get(Option option) {
    throw new SystemException(ErrorCode.ENOTSOCK, "getsockopt");
  }

  /** Releases everything and abandons unfinished operations. Never throws. */
  void close();
}
