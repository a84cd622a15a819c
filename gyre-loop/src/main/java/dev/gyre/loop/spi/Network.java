package dev.gyre.loop.spi;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.util.Set;

/**
 * A backend's sockets, pipes and terminals. What fails at once is thrown as a {@link
 * SystemException}, with {@code ENOTSUP} for what the backend cannot do. What takes time is
 * reported to the endpoint's listener, from inside {@link Backend#poll}, and never once it is
 * closed.
 *
 * <p>An address is a resolved {@code InetSocketAddress} or a {@link UnixAddress}.
 */
public interface Network {
  /** Makes a stream socket that is not yet connected. */
  StreamEndpoint openStream(StandardProtocolFamily family);

  ServerEndpoint listen(SocketAddress address, int backlog, Set<BindOption> options);

  DatagramEndpoint openDatagram(StandardProtocolFamily family);

  /** Takes over a descriptor. Closing the endpoint closes it, unless it is 0, 1 or 2. */
  StreamEndpoint adoptStream(int descriptor);

  /** Takes over a bound socket, and listens on it. */
  default ServerEndpoint adoptServer(int descriptor, int backlog) {
    throw new SystemException(ErrorCode.ENOTSUP, "open");
  }

  default DatagramEndpoint adoptDatagram(int descriptor) {
    throw new SystemException(ErrorCode.ENOTSUP, "open");
  }

  default Descriptors.Kind kindOf(int descriptor) {
    return Descriptors.Kind.UNKNOWN;
  }

  default Descriptors.Pair socketPair() {
    throw new SystemException(ErrorCode.ENOTSUP, "socketpair");
  }

  default void closeDescriptor(int descriptor) {
    throw new SystemException(ErrorCode.ENOTSUP, "close");
  }

  static StandardProtocolFamily familyOf(SocketAddress address) {
    if (address instanceof InetSocketAddress internet) {
      return internet.getAddress() instanceof Inet4Address
          ? StandardProtocolFamily.INET
          : StandardProtocolFamily.INET6;
    }
    return StandardProtocolFamily.UNIX;
  }
}
