package dev.gyre.node.mount;

import dev.gyre.loop.spi.FileBackend;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which folders a program finds at which absolute paths. They can only be read. */
public final class Mounts {
  public static final Mounts NONE = new Mounts(Map.of());

  /** A path inside a mounted folder; {@code rest} is empty or starts with a slash. */
  record Place(String point, Folder folder, String rest) {}

  private final Map<String, Folder> foldersByPoint;

  private Mounts(Map<String, Folder> foldersByPoint) {
    this.foldersByPoint = foldersByPoint;
  }

  public Mounts with(String point, Folder folder) {
    Map<String, Folder> more = new HashMap<>(foldersByPoint);
    more.put(point, folder);
    return new Mounts(more);
  }

  public Map<String, Folder> foldersByPoint() {
    return Map.copyOf(foldersByPoint);
  }

  /** Whether this path is answered here, and never by the real files. */
  public boolean holds(String path) {
    return find(path) != null || above(path) != null;
  }

  /** The files of one program, which must close them. */
  public FileBackend over(FileBackend real) {
    return foldersByPoint.isEmpty() ? real : new MountedFiles(this, real).asBackend();
  }

  @Nullable Place find(String path) {
    for (Map.Entry<String, Folder> mount : foldersByPoint.entrySet()) {
      String point = mount.getKey();
      if (path.equals(point) || path.startsWith(point + "/")) {
        String rest = normalize(path.substring(point.length()));
        return rest == null ? null : new Place(point, mount.getValue(), rest);
      }
    }
    return null;
  }

  /** For a folder that exists only because a mount is below it, the top of that mount. */
  @Nullable Place above(String path) {
    return path.isEmpty()
        ? null
        : foldersByPoint.keySet().stream()
            .filter(point -> point.startsWith(path + "/"))
            .findFirst()
            .map(this::find)
            .orElse(null);
  }

  /** Gives null for a path that climbs out of its folder. */
  private static @Nullable String normalize(String path) {
    ArrayDeque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        if (names.pollLast() == null) {
          return null;
        }
      } else if (name.contains("\\")) {
        return null; // A jar's file system reads it as a slash.
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add("/" + name);
      }
    }
    return String.join("", names);
  }
}
