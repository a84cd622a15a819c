package dev.gyre.node.binding.net;

import dev.gyre.loop.Descriptors;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import dev.gyre.node.runtime.WorkingDirectory;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Addresses as Node writes them, and as the policy is asked about them. */
final class Addresses {
  private static final Pattern DOTTED =
      Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?=.)|$)){4}");
  private static final String MAPPED_PREFIX = "::ffff:";
  private static final int GROUPS = 8;

  private Addresses() {}

  /** Reads a numeric address. The JDK would look anything else up, behind the policy's back. */
  static InetAddress parse(String text, String syscall) {
    try {
      return InetAddress.getByName(DOTTED.matcher(text).matches() ? text : "[" + text + "]");
    } catch (UnknownHostException notNumeric) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
  }

  static InetSocketAddress permitted(
      NodeInstance node, Permission permission, InetSocketAddress address) {
    node.policy().check(permission, format(address.getAddress()) + ":" + address.getPort());
    return address;
  }

  /** Returns the path to give the system for a Unix socket. */
  static String permitted(NodeInstance node, Permission permission, String path) {
    String absolute = path.startsWith("\0") ? path : node.absolutePath(path);
    node.policy().check(permission, absolute);
    // A socket's path must be short, so it stays relative whenever that means the same.
    WorkingDirectory directory = node.workingDirectory();
    return directory.isOfProcess() || directory.path().equals(System.getProperty("user.dir"))
        ? path
        : absolute;
  }

  /** A descriptor could be any of the process's, so taking one over is a matter for the process. */
  static int permitted(NodeInstance node, int descriptor) {
    boolean isSimulatedPipe =
        node.options().simulatedThread() != null
            && Descriptors.kindOf(node.loop(), descriptor) == Descriptors.Kind.PIPE;
    if (!isSimulatedPipe) {
      node.policy().check(Permission.PROCESS, "descriptor " + descriptor);
    }
    return descriptor;
  }

  /** The JDK unwraps the IPv4 peers of an IPv6 socket, and Node does not. */
  static Map<String, Object> describe(InetSocketAddress address, boolean socketIsIpv6) {
    boolean isIpv4 = address.getAddress() instanceof Inet4Address;
    String prefix = isIpv4 && socketIsIpv6 ? MAPPED_PREFIX : "";
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("address", prefix + format(address.getAddress()));
    fields.put("family", isIpv4 && !socketIsIpv6 ? "IPv4" : "IPv6");
    fields.put("port", address.getPort());
    return fields;
  }

  static String format(InetAddress address) {
    String text = address.getHostAddress();
    if (address instanceof Inet6Address) {
      int zone = address.isLinkLocalAddress() ? text.indexOf('%') : -1;
      return format(ByteBuffer.wrap(address.getAddress())) + (zone < 0 ? "" : text.substring(zone));
    }
    return text;
  }

  /** Writes four bytes dotted, or sixteen as RFC 5952 says. */
  static String format(ByteBuffer bytes) {
    if (bytes.remaining() == Integer.BYTES) {
      return IntStream.range(0, Integer.BYTES)
          .mapToObj(i -> Integer.toString(Byte.toUnsignedInt(bytes.get(bytes.position() + i))))
          .collect(Collectors.joining("."));
    }
    int[] groups = new int[GROUPS];
    Arrays.setAll(groups, i -> bytes.getChar(bytes.position() + 2 * i));
    int gapStart = 0;
    int gapLength = 0;
    int run = 0;
    for (int i = 0; i < GROUPS; i++) {
      run = groups[i] == 0 ? run + 1 : 0;
      if (run > gapLength) {
        gapStart = i + 1 - run;
        gapLength = run;
      }
    }
    if (gapStart == 0 && gapLength == 5 && groups[5] == 0xffff) {
      return MAPPED_PREFIX + format(bytes.slice(bytes.limit() - Integer.BYTES, Integer.BYTES));
    }
    return gapLength < 2
        ? hex(groups, 0, GROUPS)
        : hex(groups, 0, gapStart) + "::" + hex(groups, gapStart + gapLength, GROUPS);
  }

  private static String hex(int[] groups, int from, int to) {
    return Arrays.stream(groups, from, to)
        .mapToObj(Integer::toHexString)
        .collect(Collectors.joining(":"));
  }
}
