package dev.gyre.node.permission;

import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy.Permission;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The addresses that were granted: by number, or by a name that was found to have them. */
final class GrantedAddresses implements AddressBook {
  private final Grants grants;
  private final Map<InetAddress, Set<String>> namesByAddress = new ConcurrentHashMap<>();

  GrantedAddresses(Grants grants) {
    this.grants = grants;
  }

  boolean allows(Permission permission, String resource) {
    return allowsAddress(permission, toAddress(resource));
  }

  private boolean allowsAddress(Permission permission, @Nullable InetSocketAddress target) {
    if (target == null) {
      return false;
    }
    // A UDP socket must bind some port before it can send.
    boolean isAnyPort = target.getPort() == 0 && target.getAddress().isAnyLocalAddress();
    if (permission == Permission.DATAGRAM && isAnyPort) {
      return !endpoints(permission).isEmpty();
    }
    Set<String> names = namesByAddress.getOrDefault(target.getAddress(), Set.of());
    return endpoints(permission).stream().anyMatch(endpoint -> endpoint.covers(target, names));
  }

  boolean allowsLookup(String name) {
    return grants.endpoints.values().stream()
        .flatMap(List::stream)
        .anyMatch(endpoint -> endpoint.coversName(name));
  }

  @Override
  public void resolved(String host, List<InetAddress> addresses) {
    for (InetAddress address : addresses) {
      namesByAddress
          .computeIfAbsent(address, first -> ConcurrentHashMap.newKeySet())
          .add(Endpoint.canonical(host));
    }
  }

  /** Lets the usual {@code listen(port)} work, on the address that was granted. */
  @Override
  public InetSocketAddress listenAddress(InetSocketAddress asked) {
    if (!asked.getAddress().isAnyLocalAddress() || allowsAddress(Permission.LISTEN, asked)) {
      return asked;
    }
    return endpoints(Permission.LISTEN).stream()
        .map(endpoint -> new InetSocketAddress(endpoint.address(), asked.getPort()))
        .filter(address -> allowsAddress(Permission.LISTEN, address))
        .findFirst()
        .orElse(asked);
  }

  private List<Endpoint> endpoints(Permission permission) {
    return grants.endpoints.getOrDefault(permission, List.of());
  }

  /** Gives null for a Unix socket. */
  private static @Nullable InetSocketAddress toAddress(String resource) {
    int colon = resource.lastIndexOf(':');
    InetAddress address = AddressRange.literal(resource.substring(0, Math.max(0, colon)));
    String port = resource.substring(colon + 1);
    return address == null || !port.matches("\\d{1,5}")
        ? null
        : new InetSocketAddress(address, Integer.parseInt(port));
  }
}
