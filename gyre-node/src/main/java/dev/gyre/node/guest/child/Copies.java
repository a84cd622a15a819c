package dev.gyre.node.guest.child;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies on disk of what only this JVM can open, such as the jars inside a fat jar. Each is made
 * once, in a private folder that is removed when the JVM ends.
 */
final class Copies {
  private static final Map<Object, Path> MADE = new HashMap<>();
  private static @Nullable Path folder;

  private Copies() {}

  /** Takes a file or a folder of any file system. */
  static synchronized Path onDisk(Path path) throws IOException {
    if (path.getFileSystem().equals(FileSystems.getDefault())) {
      return path;
    } else if (!MADE.containsKey(path)) {
      Path copy = nextName(Files.isDirectory(path) ? "" : ".jar");
      if (Files.isDirectory(path)) {
        copyTree(path, copy);
      } else {
        Files.copy(path, copy);
        copy.toFile().deleteOnExit();
      }
      MADE.put(path, copy);
    }
    return requireNonNull(MADE.get(path));
  }

  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path each : tree.toList()) {
        Files.copy(each, to.resolve(from.relativize(each).toString())).toFile().deleteOnExit();
      }
    }
  }

  private static Path nextName(String ending) throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("gyre-child-");
      folder.toFile().deleteOnExit();
    }
    return folder.resolve(MADE.size() + ending);
  }
}
