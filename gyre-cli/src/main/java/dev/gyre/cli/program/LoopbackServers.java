package dev.gyre.cli.program;

import dev.gyre.node.runtime.AddressBook;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps a program's servers on the loopback address, and knows which are listening. */
public final class LoopbackServers implements AddressBook {
  private final Set<InetSocketAddress> ownServers = ConcurrentHashMap.newKeySet();

  public boolean mayListenOn(String resource) {
    InetSocketAddress address = toAddress(resource);
    return address != null && address.getAddress().isLoopbackAddress();
  }

  public boolean isOwn(String resource) {
    InetSocketAddress address = toAddress(resource);
    return address != null && ownServers.contains(address);
  }

  /** Lets the usual {@code listen(port)} work without opening the port to the network. */
  @Override
  public InetSocketAddress listenAddress(InetSocketAddress asked) {
    return asked.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), asked.getPort())
        : asked;
  }

  @Override
  public void serverChanged(InetSocketAddress address, boolean listening) {
    if (listening) {
      ownServers.add(address);
    } else {
      ownServers.remove(address);
    }
  }

  /** Gives null for a Unix socket. */
  private static @Nullable InetSocketAddress toAddress(String resource) {
    int colon = resource.lastIndexOf(':');
    try {
      return new InetSocketAddress(
          InetAddress.ofLiteral(resource.substring(0, Math.max(0, colon))),
          Integer.parseInt(resource.substring(colon + 1)));
    } catch (IllegalArgumentException notAnAddress) {
      return null;
    }
  }
}
