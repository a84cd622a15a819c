package dev.gyre.sim.internal.services;

import dev.gyre.loop.spi.UnixAddress;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which addresses are real in one run: those that are named, and those that a name has led to. */
final class RealHosts {
  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])";

  /** The JDK looks none of these up. */
  private static final Pattern LITERAL =
      Pattern.compile("(" + OCTET + "\\.){3}" + OCTET + "|\\[?\\p{XDigit}*:.*");

  private final RealNames names;
  private final Map<String, Set<InetAddress>> found = new HashMap<>();

  RealHosts(RealNames names) {
    this.names = names;
  }

  /** Takes the answer to a look-up, as a recording has it. */
  List<InetAddress> resolved(String host, String answer) {
    List<InetAddress> addresses =
        Stream.of(answer.split(",", -1)).flatMap(RealHosts::literal).toList();
    found
        .computeIfAbsent(host.toLowerCase(Locale.ROOT), unused -> new HashSet<>())
        .addAll(addresses);
    return addresses;
  }

  boolean has(SocketAddress address) {
    if (!(address instanceof InetSocketAddress target)) {
      return names.hosts().contains(nameOf(address));
    }
    return names.hostsWithPort(target.getPort()).stream()
        .anyMatch(host -> leadsTo(host, target.getAddress()));
  }

  private boolean leadsTo(String host, InetAddress address) {
    return (host.matches("(.*\\.)?localhost\\.?") && address.isLoopbackAddress())
        || found.getOrDefault(host, Set.of()).contains(address)
        || literal(host).anyMatch(address::equals);
  }

  /** As {@code --real-host} takes it. */
  static String nameOf(SocketAddress address) {
    if (address instanceof InetSocketAddress target) {
      String host = target.getAddress().getHostAddress();
      return (target.getAddress() instanceof Inet6Address ? "[" + host + "]" : host)
          + ":"
          + target.getPort();
    }
    UnixAddress socket = (UnixAddress) address;
    return socket.isAbstract() ? socket.toString() : RealNames.absolute(socket.path());
  }

  private static Stream<InetAddress> literal(String text) {
    try {
      return LITERAL.matcher(text).matches()
          ? Stream.of(InetAddress.getByName(text))
          : Stream.empty();
    } catch (UnknownHostException malformed) {
      return Stream.empty();
    }
  }
}
