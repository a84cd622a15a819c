package dev.gyre.node.binding.net;

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;

/** {@code ADDRCONFIG}: leaves out the addresses of a family in which the machine has none. */
final class ConfiguredFamilies {
  private ConfiguredFamilies() {}

  static List<InetAddress> filter(List<InetAddress> found) {
    if (found.stream().allMatch(InetAddress::isLoopbackAddress)) {
      return found;
    }
    try {
      var own = NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses);
      return filter(found, own.toList());
    } catch (SocketException unknown) {
      return found;
    }
  }

  /** Loopback can always be reached, and says nothing of what else can. */
  static List<InetAddress> filter(List<InetAddress> found, List<InetAddress> own) {
    List<?> families =
        own.stream().filter(address -> !address.isLoopbackAddress()).map(Object::getClass).toList();
    return found.stream()
        .filter(
            address ->
                families.isEmpty()
                    || address.isLoopbackAddress()
                    || families.contains(address.getClass()))
        .toList();
  }
}
