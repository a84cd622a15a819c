package dev.gyre.sim.internal.story;

import java.util.List;

/**
 * One line of a stack, as it was written.
 *
 * @param module the file's name on any machine; empty for the program's main file
 * @param function the named function or test that the line is written in; may be empty
 * @param isOwn whether the file is the user's rather than a package's
 * @param isEarlier whether the frame above it runs in a later callback
 */
public record Frame(
    String file,
    String module,
    int line,
    String function,
    Excerpt excerpt,
    boolean isOwn,
    boolean isEarlier) {
  /** The text around a line. */
  public record Excerpt(int firstLine, List<String> lines) {
    public static final Excerpt NONE = new Excerpt(1, List.of());
  }

  /** Such as {@code line 18} or {@code lib/store.js:7}. */
  public String place() {
    return module.isEmpty() ? "line " + line : module.replaceFirst("^(\\.\\./)+", "") + ":" + line;
  }

  /** The line's text, if it is known. */
  public String code() {
    int index = line - excerpt.firstLine();
    return index >= 0 && index < excerpt.lines().size() ? excerpt.lines().get(index).strip() : "";
  }

  Frame earlier() {
    return isEarlier ? this : new Frame(file, module, line, function, excerpt, isOwn, true);
  }

  boolean isInFunctionOf(Frame other) {
    return file.equals(other.file) && function.equals(other.function);
  }

  boolean isOnLineOf(Frame other) {
    return line == other.line && file.equals(other.file);
  }
}
