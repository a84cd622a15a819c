package dev.gyre.sim.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.FileStats;
import dev.gyre.loop.FileType;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.FileNames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a run leaves behind in its files. Safe from any thread, even while the run goes on. */
public final class Leftovers {
  private static final int EXCERPT_BYTES = 60;
  private static final int LONGEST_WITH_TIMESTAMPS = 256 << 10;

  /** Sockets and devices hold nothing that a program wrote. */
  private static final Set<FileType> STORED =
      Set.of(FileType.FILE, FileType.DIRECTORY, FileType.SYMBOLIC_LINK);

  private final FileTree tree;
  private final RealFiles real;

  Leftovers(FileTree tree, RealFiles real) {
    this.tree = tree;
    this.real = real;
  }

  /** Equal for two runs that leave the same files, however they came by them. */
  public List<FileDifference> differences() {
    synchronized (tree) {
      return changes().stream().filter(this::differs).map(Leftovers::describe).toList();
    }
  }

  /** Copies what the run wrote to a new folder in {@code parent}, if it wrote anything. */
  public KeptFiles keepIn(String parent) {
    synchronized (tree) {
      return KeptFiles.of(changes(), parent);
    }
  }

  /** A directory comes before its entries. Of a removed one, the entries are left out. */
  private List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    collect(tree.root().existing(), "", /* isOverDirectory= */ true, changes);
    return changes;
  }

  private void collect(Inode directory, String path, boolean isOverDirectory, List<Change> found) {
    for (String name : namesToCompare(directory, path, isOverDirectory)) {
      String child = path + "/" + name;
      Inode now = directory.entries.get(name);
      FileStats before = isOverDirectory ? onDisk(child) : null;
      Change change =
          new Change(child, now != null && STORED.contains(now.type) ? now : null, before);
      boolean isUntouched =
          change.now() == null
              ? before == null || (now != null && child.equals(now.realPath))
              : change.keepsContent() && change.keepsAttributes();
      if (!isUntouched) {
        found.add(change);
      }
      if (now != null && now.isDirectory()) {
        collect(now, child, before != null && before.type() == FileType.DIRECTORY, found);
      }
    }
  }

  private @Nullable FileStats onDisk(String path) {
    try {
      return real.find(path);
    } catch (SystemException outOfReach) {
      return null;
    }
  }

  /** In a directory that is where it was, only the names that the run looked at can differ. */
  private Set<String> namesToCompare(Inode directory, String path, boolean isOverDirectory) {
    Set<String> names = new TreeSet<>(FileNames.ORDER);
    if (!path.isEmpty() && !path.equals(directory.realPath)) {
      try {
        tree.list(directory);
        names.addAll(isOverDirectory ? real.names(path) : List.of());
      } catch (SystemException unreadable) {
        // A directory can be moved without the right to list it. Its entries are still on the disk.
      }
    }
    names.addAll(directory.entries.keySet());
    return names;
  }

  private boolean differs(Change change) {
    Inode now = change.now();
    FileStats before = change.before();
    if (now == null || before == null || !change.keepsAttributes()) {
      return true;
    } else if (now.type == FileType.SYMBOLIC_LINK) {
      return !now.linkText.equals(real.readLink(change.path()));
    }
    return now.content.size() != before.size()
        || !sha256(now.content).equals(sha256(new Content(real, change.path(), before.size())));
  }

  private static FileDifference describe(Change change) {
    Inode now = change.now();
    if (now == null) {
      return FileDifference.removal(change.path());
    }
    boolean isFile = now.type == FileType.FILE;
    String sha256 = isFile ? sha256(now.content) : "";
    return new FileDifference(
        change.path(),
        isFile ? "file" : now.isDirectory() ? "directory" : "link",
        now.permissions,
        now.uid,
        now.gid,
        isFile ? now.content.size() : 0,
        sha256,
        sha256.isEmpty() ? now.linkText : excerpt(now.content),
        sha256.isEmpty() ? now.linkText : gist(now.content, sha256));
  }

  private static String gist(Content content, String sha256) {
    if (content.size() > LONGEST_WITH_TIMESTAMPS) {
      return sha256;
    }
    byte[] bytes = new byte[(int) content.size()];
    content.read(ByteBuffer.wrap(bytes), 0);
    String text = new String(bytes, ISO_8859_1);
    String timeless = Timestamps.blank(text);
    return timeless.equals(text)
        ? sha256
        : UUID.nameUUIDFromBytes(timeless.getBytes(ISO_8859_1)).toString();
  }

  private static String sha256(Content content) {
    try {
      return content.sha256();
    } catch (SystemException unreadable) {
      return "";
    }
  }

  private static String excerpt(Content content) {
    byte[] bytes = new byte[EXCERPT_BYTES];
    return new String(bytes, 0, content.read(ByteBuffer.wrap(bytes), 0), UTF_8);
  }
}
