package dev.gyre.node.permission;

import dev.gyre.node.mount.Mounts;
import dev.gyre.node.runtime.NodeFlag;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Policy;
import dev.gyre.node.runtime.Policy.Permission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Node's {@code --permission} and {@code --allow-*} flags as a policy. */
public final class PermissionFlags {
  private static final Pattern HOST_AND_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d{1,5})");
  private static final List<Permission> NETWORK =
      List.of(Permission.CONNECT, Permission.LISTEN, Permission.DATAGRAM, Permission.LOOKUP);

  private final Map<String, List<String>> flags;
  private final Path directory;
  private final Grants grants = new Grants();

  private PermissionFlags(Map<String, List<String>> flags, Path directory) {
    this.flags = flags;
    this.directory = directory;
  }

  /**
   * The policy that a program's flags and {@code NODE_OPTIONS} ask for.
   *
   * @throws IllegalArgumentException if they make no sense, with a message for the user
   */
  public static Policy policyOf(NodeOptions options) {
    Map<String, List<String>> flags = NodeFlag.givenTo(options);
    if (flags.containsKey("--permission")) {
      return new PermissionFlags(flags, Path.of(options.workingDirectory()))
          .toPolicy(options.arguments());
    }
    for (String flag : flags.keySet()) {
      if (flag.startsWith("--allow-")) {
        throw new IllegalArgumentException("--permission is required by " + flag);
      }
    }
    return Policy.ALLOW_ALL;
  }

  private Policy toPolicy(List<String> arguments) {
    grants.allow(Permission.SYSTEM_INFO);
    grants.allow(Permission.PROCESS);
    if (flags.containsKey("--allow-child-process")) {
      grants.allow(Permission.CHILD_PROCESS);
    }
    if (flags.containsKey("--allow-worker")) {
      grants.allow(Permission.WORKER);
    }
    if (flags.containsKey("--allow-inspector")) {
      grants.allow(Permission.INSPECTOR);
    }
    if (flags.containsKey("--allow-addons")) {
      grants.allow(Permission.ADDON);
    }
    grants.readable = files("--allow-fs-read");
    grants.writable = files("--allow-fs-write");
    // As in Node, the files that the command line names may be read.
    values("--require").forEach(this::allowProgramFile);
    if (!arguments.isEmpty() && !flags.containsKey("--eval") && values("--print").isEmpty()) {
      allowProgramFile(arguments.get(0));
    }
    // Node 24 leaves the network open, and has no --allow-net.
    if (!values("--allow-net").isEmpty()) {
      values("--allow-net").forEach(this::allowHost);
    } else {
      NETWORK.forEach(grants::allow);
    }
    return new GrantedPolicy(grants, Mounts.NONE);
  }

  private List<String> values(String flag) {
    return flags.getOrDefault(flag, List.of());
  }

  private void allowProgramFile(String name) {
    Path file = directory.resolve(name);
    if (!Files.isDirectory(file)) {
      grants.allowRead(file);
    }
  }

  /** As in Node, what follows a star is ignored. */
  private FileGrants files(String flag) {
    FileGrants files = FileGrants.NONE;
    for (String pattern : values(flag)) {
      int star = pattern.indexOf('*');
      if (pattern.isEmpty()) {
        throw new IllegalArgumentException(flag + " needs a path");
      } else if (star < 0) {
        files = files.with(directory.resolve(pattern));
      } else if (star == 0) {
        files = files.with(directory.getRoot());
      } else {
        Path start = directory.resolve(pattern.substring(0, star));
        files = pattern.charAt(star - 1) == '/' ? files.with(start) : files.withStem(start);
      }
    }
    return files;
  }

  private void allowHost(String value) {
    Matcher parts = HOST_AND_PORT.matcher(value);
    Endpoint endpoint =
        parts.matches()
            ? new Endpoint(parts.group(1), Integer.parseInt(parts.group(2)))
            : new Endpoint(value, Endpoint.ANY_PORT);
    grants.allow(Permission.CONNECT, endpoint);
    grants.allow(Permission.DATAGRAM, endpoint);
    if (endpoint.address() != null) {
      grants.allow(Permission.LISTEN, endpoint);
    }
  }
}
