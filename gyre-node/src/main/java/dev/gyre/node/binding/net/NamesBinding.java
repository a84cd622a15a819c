package dev.gyre.node.binding.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.engine.JsFunction;
import dev.gyre.engine.NodeError;
import dev.gyre.loop.HostNames;
import dev.gyre.node.runtime.Binding;
import dev.gyre.node.runtime.NodeInstance;
import dev.gyre.node.runtime.Policy.Permission;
import java.io.IOException;
import java.net.IDN;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Name look-up. A refusal by the policy reaches the callback, like any other failure. */
public final class NamesBinding implements Binding {
  private static final Path SERVICES = Path.of("/etc/services");

  private final NodeInstance node;

  public NamesBinding(NodeInstance node) {
    this.node = node;
  }

  @Override
  public void define(Exports exports) {
    exports.function("lookup", this::lookup);
    exports.function("lookupService", this::lookupService);
  }

  private @Nullable NodeError lookup(Args args) {
    String host = toAscii(args.string(0));
    NodeError refusal = refusal(host);
    if (refusal == null) {
      // A simulated run must not depend on the machine.
      boolean onlyConfigured = args.bool(1) && node.options().simulatedRandom() == null;
      JsFunction done = args.callback(2);
      HostNames.lookup(
          node.loop(),
          host,
          (error, found) -> {
            if (found == null) {
              done.call(error);
            } else {
              node.policy().addresses().resolved(host, found);
              var wanted = onlyConfigured ? ConfiguredFamilies.filter(found) : found;
              done.call(null, wanted.stream().map(Addresses::format).toList());
            }
          });
    }
    return refusal;
  }

  private @Nullable NodeError lookupService(Args args) {
    InetAddress address = Addresses.parse(args.string(0), "getnameinfo");
    int port = args.int32(1);
    NodeError refusal = refusal(args.string(0));
    if (refusal == null) {
      JsFunction done = args.callback(2);
      HostNames.reverseLookup(
          node.loop(), address, (error, name) -> done.call(error, name, serviceName(port)));
    }
    return refusal;
  }

  private @Nullable NodeError refusal(String host) {
    try {
      node.policy().check(Permission.LOOKUP, host);
      return null;
    } catch (NodeError refusal) {
      return refusal;
    }
  }

  /** What cannot be a host name is left for the resolver to refuse. */
  private static String toAscii(String host) {
    try {
      return IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
    } catch (IllegalArgumentException malformed) {
      return host;
    }
  }

  /** The JDK has no getservbyport. As there, a port with no name is given as its number. */
  private static String serviceName(int port) {
    try {
      Matcher entry =
          Pattern.compile("(?m)^([^#\\s]+)\\s+" + port + "/tcp")
              .matcher(Files.readString(SERVICES, ISO_8859_1));
      return entry.find() ? entry.group(1) : Integer.toString(port);
    } catch (IOException noSuchList) {
      return Integer.toString(port);
    }
  }
}
