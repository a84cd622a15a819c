package dev.gyre.cli.play;

import dev.gyre.cli.program.LoopbackServers;
import dev.gyre.node.runtime.AddressBook;
import dev.gyre.node.runtime.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Allows a scratch folder, servers on the loopback address, and connections to those servers. */
final class PlaygroundPolicy implements Policy {
  private static final int MOST_LINKS = 40;

  private final Path scratch;
  private final LoopbackServers servers = new LoopbackServers();

  /** Takes the folder's real path. */
  PlaygroundPolicy(Path scratch) {
    this.scratch = scratch;
  }

  @Override
  public boolean allows(Permission permission, String resource) {
    return switch (permission) {
      case FILE_READ, FILE_WRITE -> isInScratch(resource);
      case LISTEN -> servers.mayListenOn(resource);
      case CONNECT -> servers.isOwn(resource);
      // It is the host that connect() and http.get() assume.
      case LOOKUP -> resource.equals("localhost");
      default -> false;
    };
  }

  @Override
  public AddressBook addresses() {
    return servers;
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
