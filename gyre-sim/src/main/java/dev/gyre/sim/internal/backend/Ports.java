package dev.gyre.sim.internal.backend;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which sockets have which ports, for TCP or for UDP. */
final class Ports {
  static final InetAddress LOOPBACK = address(127, 0, 0, 1);
  private static final InetAddress LOOPBACK_6 =
      address(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
  private static final int FIRST_EPHEMERAL = 32_768;
  private static final int EPHEMERAL_COUNT = 28_232;

  private final Map<Integer, List<SimulatedSocket>> owners = new HashMap<>();
  private final Set<Integer> served = new HashSet<>();
  private int handedOut;

  static InetAddress wildcard(StandardProtocolFamily family) {
    return address(new int[family == StandardProtocolFamily.INET ? 4 : 16]);
  }

  /** The address that traffic to this one comes from. */
  static InetAddress loopbackFor(InetAddress target) {
    return target instanceof Inet4Address ? LOOPBACK : LOOPBACK_6;
  }

  InetSocketAddress take(SimulatedSocket socket, InetSocketAddress asked, String syscall) {
    InetAddress host = asked.getAddress();
    Machine machine = socket.world.cluster.at(host);
    if (machine != null && !machine.equals(socket.network.machine)) {
      throw new SystemException(ErrorCode.EADDRNOTAVAIL, syscall);
    } else if (machine == null
        && !host.isLoopbackAddress()
        && !host.isAnyLocalAddress()
        && !host.isMulticastAddress()) {
      throw socket.world.refuse("a socket on the outside address " + host.getHostAddress());
    }
    int port = asked.getPort() == 0 ? freePort(syscall) : asked.getPort();
    for (SimulatedSocket owner : owners.getOrDefault(port, List.of())) {
      boolean overlaps = covers(owner, host) || covers(host, socket.bindOptions, hostOf(owner));
      if (overlaps && !(shares(socket) && shares(owner))) {
        throw new SystemException(ErrorCode.EADDRINUSE, syscall);
      }
    }
    owners.computeIfAbsent(port, unused -> new ArrayList<>()).add(socket);
    if (socket instanceof SimulatedServer) {
      served.add(port);
    }
    return new InetSocketAddress(host, port);
  }

  boolean hasServed(int port) {
    return served.contains(port);
  }

  void release(SimulatedSocket socket) {
    if (socket.local instanceof InetSocketAddress address) {
      owners.computeIfPresent(
          address.getPort(), (port, all) -> all.remove(socket) && all.isEmpty() ? null : all);
    }
  }

  /** The sockets of one kind that hear what is sent to an address. */
  <T> List<T> listeningAt(InetSocketAddress target, Class<T> kind) {
    return owners.getOrDefault(target.getPort(), List.of()).stream()
        .filter(owner -> kind.isInstance(owner) && covers(owner, target.getAddress()))
        .map(kind::cast)
        .toList();
  }

  private int freePort(String syscall) {
    for (int tried = 0; tried < EPHEMERAL_COUNT; tried++) {
      int port = FIRST_EPHEMERAL + handedOut;
      handedOut = (handedOut + 1) % EPHEMERAL_COUNT;
      if (!owners.containsKey(port)) {
        return port;
      }
    }
    throw new SystemException(ErrorCode.EADDRNOTAVAIL, syscall);
  }

  private static boolean shares(SimulatedSocket socket) {
    return socket.bindOptions.contains(BindOption.REUSE_PORT)
        || (socket instanceof SimulatedDatagram
            && socket.bindOptions.contains(BindOption.REUSE_ADDRESS));
  }

  private static InetAddress hostOf(SimulatedSocket socket) {
    return ((InetSocketAddress) socket.localAddress()).getAddress();
  }

  private static boolean covers(SimulatedSocket owner, InetAddress host) {
    return covers(hostOf(owner), owner.bindOptions, host);
  }

  private static boolean covers(InetAddress bound, Set<BindOption> options, InetAddress host) {
    boolean reachesFamily =
        bound.getClass().equals(host.getClass())
            || (bound instanceof Inet6Address && !options.contains(BindOption.IPV6_ONLY));
    return bound.equals(host) || (bound.isAnyLocalAddress() && reachesFamily);
  }

  static InetAddress address(int... parts) {
    byte[] bytes = new byte[parts.length];
    for (int i = 0; i < parts.length; i++) {
      bytes[i] = (byte) parts[i];
    }
    try {
      return InetAddress.getByAddress(bytes);
    } catch (UnknownHostException wrongLength) {
      throw new IllegalArgumentException(wrongLength);
    }
  }
}
