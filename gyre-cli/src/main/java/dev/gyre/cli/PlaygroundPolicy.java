package dev.gyre.cli;

import dev.gyre.node.runtime.Policy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Allows a scratch folder, servers on the loopback address, and connections to those servers. */
final class PlaygroundPolicy implements Policy {
  private static final int MOST_LINKS = 40;

  private final Path scratch;
  private final Set<InetSocketAddress> ownServers = ConcurrentHashMap.newKeySet();

  /** Takes the folder's real path. */
  PlaygroundPolicy(Path scratch) {
    this.scratch = scratch;
  }

  @Override
  public boolean allows(Permission permission, String resource) {
    return switch (permission) {
      case FILE_READ, FILE_WRITE -> isInScratch(resource);
      case LISTEN -> {
        InetSocketAddress address = toAddress(resource);
        yield address != null && address.getAddress().isLoopbackAddress();
      }
      case CONNECT -> {
        InetSocketAddress address = toAddress(resource);
        yield address != null && ownServers.contains(address);
      }
      // It is the host that connect() and http.get() assume.
      case LOOKUP -> resource.equals("localhost");
      default -> false;
    };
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

  private boolean isInScratch(String file) {
    try {
      Path path = Path.of(file);
      Path resolved = path.isAbsolute() ? new Walk().follow(path.getRoot(), path) : null;
      return resolved != null && resolved.startsWith(scratch);
    } catch (InvalidPathException | IOException unresolvable) {
      return false;
    }
  }

  /**
   * Resolves a path as the kernel does. {@code toRealPath} would not do: the file may be yet to be
   * made, even through a dangling link.
   */
  private final class Walk {
    private int linksLeft = MOST_LINKS;

    /** Gives null once the path leaves the way to the scratch folder, even if it comes back. */
    @Nullable Path follow(Path from, Path path) throws IOException {
      Path at = path.isAbsolute() ? path.getRoot() : from;
      for (Path name : path) {
        Path next = at.resolve(name).normalize();
        if (!next.startsWith(scratch) && !scratch.startsWith(next)) {
          return null;
        } else if (Files.isSymbolicLink(next)) {
          next = linksLeft-- > 0 ? follow(at, Files.readSymbolicLink(next)) : null;
        }
        if (next == null) {
          return null;
        }
        at = next;
      }
      return at;
    }
  }
}
