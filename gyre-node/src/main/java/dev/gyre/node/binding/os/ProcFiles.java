package dev.gyre.node.binding.os;

import dev.gyre.engine.NodeError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The text files in which Linux describes the machine. */
final class ProcFiles {
  private ProcFiles() {}

  static boolean exist() {
    return Files.isReadable(Path.of("/proc/stat"));
  }

  static List<String> lines(String file) {
    try {
      return new String(Files.readAllBytes(Path.of(file)), StandardCharsets.UTF_8).lines().toList();
    } catch (IOException e) {
      throw new NodeError("ERR_SYSTEM_ERROR", "A system error occurred: cannot read " + file);
    }
  }

  static String firstLine(String file) {
    return lines(file).get(0);
  }

  static List<String> words(String line) {
    return List.of(line.strip().split("\\s+"));
  }

  /** The value of every line of the form {@code name: value}. */
  static List<String> fields(List<String> lines, String name) {
    return lines.stream()
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2 && parts[0].strip().equals(name))
        .map(parts -> parts[1].strip())
        .toList();
  }
}
