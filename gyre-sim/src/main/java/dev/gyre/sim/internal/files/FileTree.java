package dev.gyre.sim.internal.files;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.DirectoryEntry;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileNames;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run's tree of names. It takes each from the real tree when it is first looked at. Its lock
 * guards it and its files, since a signal's thread may come for the {@link Leftovers}.
 */
final class FileTree {
  private static final int MOST_LINKS = 40;
  private static final int LONGEST_NAME_BYTES = 255;
  private static final int LONGEST_PATH_BYTES = 4095;
  private static final long FIRST_NEW_INODE = 1L << 40;

  /**
   * Where a path leads.
   *
   * @param path the way there with no link or dot in it; empty for the root
   * @param inode what has that name now, if anything
   */
  record Spot(Inode parent, String name, String path, @Nullable Inode inode) {
    Inode existing() {
      if (inode == null) {
        throw error(ErrorCode.ENOENT);
      }
      return inode;
    }
  }

  private final RealFiles real;
  private final Supplier<Instant> clock;
  private final Watches watches;
  private final Unsynced unsynced;
  private final Map<List<Long>, Inode> hardLinked = new HashMap<>();
  private @Nullable Spot root;
  private long nextNumber = FIRST_NEW_INODE;

  FileTree(RealFiles real, Supplier<Instant> clock, Watches watches, Unsynced unsynced) {
    this.real = real;
    this.clock = clock;
    this.watches = watches;
    this.unsynced = unsynced;
  }

  /** Fails the operation under way, which {@link PrivateFiles} then names in the error. */
  static SystemException error(ErrorCode code) {
    return new SystemException(code, "");
  }

  /** Follows a path as the kernel does. Only its last name may be missing. */
  synchronized Spot locate(String path, boolean followLast) {
    if (path.isEmpty()) {
      throw error(ErrorCode.ENOENT);
    } else if (FileNames.encode(path).length > LONGEST_PATH_BYTES) {
      throw error(ErrorCode.ENAMETOOLONG);
    } else if (path.indexOf(0) >= 0) {
      throw error(ErrorCode.EINVAL);
    }
    String absolute = path.startsWith("/") ? path : System.getProperty("user.dir") + "/" + path;
    ArrayDeque<String> names = new ArrayDeque<>(split(absolute));
    ArrayDeque<Spot> trail = new ArrayDeque<>();
    Spot at = root();
    int linksLeft = MOST_LINKS;
    while (!names.isEmpty()) {
      String name = names.remove();
      Inode directory = requireDirectory(at.existing());
      real.user.require(directory, User.EXECUTE);
      if (name.equals("..")) {
        at = trail.isEmpty() ? at : trail.pop();
      } else if (!name.equals(".")) {
        Inode found = entry(directory, name);
        if (found == null
            || found.type != FileType.SYMBOLIC_LINK
            || (names.isEmpty() && !followLast)) {
          trail.push(at);
          at = new Spot(directory, name, at.path() + "/" + name, found);
        } else if (linksLeft-- == 0) {
          throw error(ErrorCode.ELOOP);
        } else {
          List<String> inLink = split(found.linkText);
          Collections.reverse(inLink);
          inLink.forEach(names::push);
          if (found.linkText.startsWith("/")) {
            trail.clear();
            at = root();
          }
        }
      }
    }
    if (path.endsWith("/") && at.inode() != null) {
      requireDirectory(at.existing());
    }
    return at;
  }

  static Inode requireDirectory(Inode inode) {
    if (!inode.isDirectory()) {
      throw error(ErrorCode.ENOTDIR);
    }
    return inode;
  }

  List<DirectoryEntry> list(Inode directory) {
    if (!requireDirectory(directory).listed) {
      real.names(requireNonNull(directory.realPath)).forEach(name -> entry(directory, name));
      directory.listed = true;
    }
    List<DirectoryEntry> entries = new ArrayList<>();
    directory.entries.forEach(
        (name, inode) -> {
          if (inode != null) {
            entries.add(new DirectoryEntry(name, inode.type));
          }
        });
    entries.sort(Comparator.comparing(DirectoryEntry::name, FileNames.ORDER));
    return entries;
  }

  synchronized Inode create(Spot spot, FileType type, int mode) {
    Inode made =
        new Inode(type, mode & 07777, spot.parent().device, nextNumber++, real, clock.get());
    add(spot, made);
    return made;
  }

  void link(Spot spot, Inode inode) {
    if (inode.isDirectory() && spot.inode() == null) {
      throw error(ErrorCode.EPERM);
    }
    add(spot, inode);
    inode.links++;
  }

  void remove(Spot spot, boolean directory) {
    Inode inode = spot.existing();
    requireRemovable(inode, directory);
    unsynced.named(put(spot, null));
    inode.links = directory ? 0 : inode.links - 1;
  }

  void move(Spot from, Spot to) {
    Inode moved = from.existing();
    if (moved.equals(to.inode())) {
      return;
    } else if (to.path().startsWith(from.path() + "/")) {
      throw error(ErrorCode.EINVAL);
    } else if (from.parent().device != to.parent().device) {
      throw error(ErrorCode.EXDEV);
    }
    real.user.require(from.parent(), User.WRITE);
    real.user.require(to.parent(), User.WRITE);
    Inode replaced = to.inode();
    if (replaced != null) {
      requireRemovable(replaced, moved.isDirectory());
      replaced.links = replaced.isDirectory() ? 0 : replaced.links - 1;
    }
    unsynced.named(put(from, null), put(to, moved));
  }

  private void requireRemovable(Inode inode, boolean asDirectory) {
    if (asDirectory && !list(inode).isEmpty()) {
      throw error(ErrorCode.ENOTEMPTY);
    } else if (!asDirectory && inode.isDirectory()) {
      throw error(ErrorCode.EISDIR);
    }
  }

  private void add(Spot spot, Inode inode) {
    if (spot.inode() != null) {
      throw error(ErrorCode.EEXIST);
    }
    unsynced.named(put(spot, inode));
  }

  private Unsynced.Entry put(Spot spot, @Nullable Inode inode) {
    real.user.require(spot.parent(), User.WRITE);
    spot.parent().entries.put(spot.name(), inode);
    spot.parent().modify(clock.get());
    watches.renamed(spot);
    return new Unsynced.Entry(spot, inode);
  }

  Instant now() {
    return clock.get();
  }

  Spot root() {
    if (root == null) {
      Inode top = new Inode(requireNonNull(real.find("/")), "/", real);
      root = new Spot(top, "", "", top);
    }
    return root;
  }

  private @Nullable Inode entry(Inode directory, String name) {
    if (!directory.entries.containsKey(name)) {
      if (FileNames.encode(name).length > LONGEST_NAME_BYTES) {
        throw error(ErrorCode.ENAMETOOLONG);
      } else if (!directory.listed) {
        String parent = "/".equals(directory.realPath) ? "" : directory.realPath;
        directory.entries.put(name, adopt(parent + "/" + name));
      }
    }
    return directory.entries.get(name);
  }

  private @Nullable Inode adopt(String realPath) {
    FileStats stats = real.find(realPath);
    if (stats == null) {
      return null;
    }
    Inode inode = new Inode(stats, realPath, real);
    if (inode.type == FileType.SYMBOLIC_LINK) {
      inode.linkText = real.readLink(realPath);
    }
    return inode.isDirectory() || inode.links < 2
        ? inode
        : hardLinked.computeIfAbsent(List.of(inode.device, inode.number), key -> inode);
  }

  private static List<String> split(String path) {
    List<String> names = new ArrayList<>(Arrays.asList(path.split("/", -1)));
    names.removeIf(String::isEmpty);
    return names;
  }
}
