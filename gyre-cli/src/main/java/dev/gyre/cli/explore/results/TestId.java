package dev.gyre.cli.explore.results;

import java.util.List;

/**
 * Which test. It stays the same when lines move, and on another machine.
 *
 * @param file relative to the project's folder
 * @param path the names from the outermost suite down to the test; empty for a file whose tests
 *     could not be listed
 * @param occurrence which of the file's tests with this path it is, from 1
 */
public record TestId(String file, List<String> path, int occurrence) {
  public TestId {
    path = List.copyOf(path);
  }

  /**
   * Whether this is a subtest of {@code outer}, at any depth, or in the file that it stands for.
   */
  public boolean isWithin(TestId outer) {
    return file.equals(outer.file)
        && (outer.path.isEmpty() || title().startsWith(outer.title() + " > "));
  }

  public String title() {
    return path.isEmpty()
        ? file
        : String.join(" > ", path) + (occurrence == 1 ? "" : " (" + occurrence + ")");
  }
}
