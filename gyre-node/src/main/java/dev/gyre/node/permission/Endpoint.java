package dev.gyre.node.permission;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A granted host and port. A name stands only for the public addresses that it was found to have,
 * so whoever controls its records cannot point it at this machine or its network.
 */
public final class Endpoint {
  public static final int ANY_PORT = -1;

  private static final int LAST_PORT = 65_535;
  private static final String ANY_HOST = "*";
  private static final String LOCALHOST = "localhost";
  private static final Pattern NAME =
      Pattern.compile("\\*|(\\*\\.)?([a-z\\d_-]+\\.)*[a-z\\d_-]*[a-z][a-z\\d_-]*");

  final String host;
  private final @Nullable AddressRange range;
  final int port;

  /** Takes a name, {@code *.domain}, {@code *}, an address or a range. */
  public Endpoint(String host, int port) {
    if (port < ANY_PORT || port > LAST_PORT) {
      throw new IllegalArgumentException("The port must be from 0 to 65535, not " + port);
    }
    this.host = canonical(host);
    this.range = NAME.matcher(this.host).matches() ? null : AddressRange.parse(host);
    this.port = port;
  }

  static String canonical(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
  }

  /** Whether a canonical name may be looked up. A look-up is itself a message to the outside. */
  boolean coversName(String name) {
    if (range != null) {
      return name.equals(LOCALHOST) && range.base().isLoopbackAddress();
    }
    return host.startsWith(ANY_HOST) ? name.endsWith(host.substring(1)) : name.equals(host);
  }

  /** {@code names} are those that were found to have this address. */
  boolean covers(InetSocketAddress target, Set<String> names) {
    InetAddress address = target.getAddress();
    if (port != ANY_PORT && port != target.getPort()) {
      return false;
    } else if (range != null) {
      return range.contains(address);
    } else if (host.equals(LOCALHOST)) {
      return address.isLoopbackAddress();
    }
    return AddressRange.isPublic(address)
        && (host.equals(ANY_HOST) || names.stream().anyMatch(this::coversName));
  }

  /** The one address that stands for this host, if there is one. */
  @Nullable InetAddress address() {
    if (range != null) {
      return range.base();
    }
    return host.equals(LOCALHOST) ? InetAddress.getLoopbackAddress() : null;
  }
}
