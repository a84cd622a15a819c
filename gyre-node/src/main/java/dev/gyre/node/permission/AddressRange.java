package dev.gyre.node.permission;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The addresses that share their first {@code bits} with {@code base}. */
record AddressRange(InetAddress base, int bits) {
  private static final Pattern DOTTED =
      Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?=.)|$)){4}");

  /** This machine, private networks, multicast, and IPv6's ways of wrapping any of those. */
  private static final List<AddressRange> NOT_PUBLIC =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "224.0.0.0/3",
              "::/3",
              "2001::/32",
              "2002::/16",
              "8000::/1")
          .map(AddressRange::parse)
          .toList();

  /** Reads an address, or a range such as {@code 10.0.0.0/8}. */
  static AddressRange parse(String text) {
    String[] parts = text.split("/", 2);
    InetAddress base = literal(parts[0]);
    if (base != null) {
      int width = base.getAddress().length * Byte.SIZE;
      if (parts.length == 1) {
        return new AddressRange(base, width);
      } else if (parts[1].matches("\\d{1,3}") && Integer.parseInt(parts[1]) <= width) {
        return new AddressRange(base, Integer.parseInt(parts[1]));
      }
    }
    throw new IllegalArgumentException(
        "\"" + text + "\" is not a host name, an address, or a range such as 10.0.0.0/8");
  }

  /** Gives null for what is not numeric, and never looks it up. */
  static @Nullable InetAddress literal(String text) {
    try {
      boolean isReady = DOTTED.matcher(text).matches() || text.startsWith("[");
      return InetAddress.getByName(isReady ? text : "[" + text + "]");
    } catch (UnknownHostException notNumeric) {
      return null;
    }
  }

  static boolean isPublic(InetAddress address) {
    return NOT_PUBLIC.stream().noneMatch(range -> range.contains(address));
  }

  boolean contains(InetAddress address) {
    byte[] ours = base.getAddress();
    byte[] theirs = address.getAddress();
    return ours.length == theirs.length
        && new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength()
            <= ours.length * Byte.SIZE - bits;
  }
}
