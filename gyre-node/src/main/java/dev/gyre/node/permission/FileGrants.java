package dev.gyre.node.permission;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A set of files and folders. A path is judged by where it leads, not by how it is spelled. */
public final class FileGrants {
  public static final FileGrants NONE = new FileGrants(List.of());

  private static final int MOST_LINKS = 40; // As in Linux.

  /** With {@code isStem}, the last name stands for every name that starts with it. */
  private record Grant(Path path, boolean isStem) {
    boolean covers(Path place) {
      return isStem ? place.toString().startsWith(path.toString()) : place.startsWith(path);
    }
  }

  private final List<Grant> grants;

  private FileGrants(List<Grant> grants) {
    this.grants = grants;
  }

  /** Adds a file, or a folder and all below it. It need not exist yet. */
  public FileGrants with(Path path) {
    return with(path, /* isStem= */ false);
  }

  /** Adds every path that starts with this text. */
  FileGrants withStem(Path stem) {
    return with(stem, /* isStem= */ true);
  }

  private FileGrants with(Path path, boolean isStem) {
    try {
      List<Grant> more = new ArrayList<>(grants);
      more.add(new Grant(new Walk().resolve(path.toAbsolutePath(), !isStem), isStem));
      return new FileGrants(more);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot tell where " + path + " leads", e);
    }
  }

  /** Where the path that was added last led at the time. */
  Path last() {
    return grants.get(grants.size() - 1).path();
  }

  /** Whether the file that a path leads to is in the set. */
  boolean holdsTarget(String path) {
    return holds(path, /* followLast= */ true);
  }

  /** Whether the name is in the set too, since a link can be removed or replaced by its name. */
  boolean holdsNameAndTarget(String path) {
    return holds(path, /* followLast= */ false) && holdsTarget(path);
  }

  private boolean holds(String text, boolean followLast) {
    if (grants.isEmpty()) {
      return false;
    }
    try {
      Path path = Path.of(text);
      if (!path.isAbsolute()) {
        return text.isEmpty(); // It names nothing, and the operation will say so.
      }
      Path place = new Walk().resolve(path, followLast);
      return grants.stream().anyMatch(grant -> grant.covers(place));
    } catch (InvalidPathException | IOException unresolvable) {
      return false;
    }
  }

  /**
   * Resolves a path as the kernel does. {@code toRealPath} would not do: the file may be yet to be
   * made, even through a dangling link.
   */
  private static final class Walk {
    private int linksLeft = MOST_LINKS;

    Path resolve(Path path, boolean followLast) throws IOException {
      Path at = path.getRoot();
      int namesLeft = path.getNameCount();
      for (Path name : path) {
        Path next = at.resolve(name).normalize();
        if ((--namesLeft > 0 || followLast) && Files.isSymbolicLink(next)) {
          if (linksLeft-- == 0) {
            throw new FileSystemLoopException(path.toString());
          }
          next = resolve(at.resolve(Files.readSymbolicLink(next)), /* followLast= */ true);
        }
        at = next;
      }
      return at;
    }
  }
}
