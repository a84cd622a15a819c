package dev.gyre.loop.spi;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the facts about this process that Linux keeps in {@code /proc/self/status}. */
public final class ProcessStatusFile {
  private ProcessStatusFile() {}

  /** The words after {@code name:}. Fails with {@code ENOTSUP} where there is no such line. */
  public static List<String> field(String name) {
    SystemException missing = new SystemException(ErrorCode.ENOTSUP, "read " + name);
    try {
      for (String line :
          Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
        if (line.startsWith(name + ":")) {
          String words = line.substring(name.length() + 1).strip();
          return words.isEmpty() ? List.of() : List.of(words.split("\\s+", -1));
        }
      }
    } catch (IOException e) {
      missing.addSuppressed(e);
    }
    throw missing;
  }

  /** The system call can read the mask only by changing it, under the feet of other threads. */
  public static int umask() {
    return Integer.parseInt(field("Umask").get(0), 8);
  }

  public static long id(ProcessBackend.Identity which) {
    return Long.parseLong(
        switch (which) {
          case UID -> field("Uid").get(0);
          case EUID -> field("Uid").get(1);
          case GID -> field("Gid").get(0);
          case EGID -> field("Gid").get(1);
        });
  }

  public static List<Long> groups() {
    return field("Groups").stream().map(Long::valueOf).toList();
  }
}
