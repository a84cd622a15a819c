package dev.gyre.trace;

/**
 * A place in a program.
 *
 * @param function the function's name, or empty if it has none
 * @param file the source file; the names of Gyre's built-in sources start with {@code node:}
 * @param line counted from 1, or 0 if unknown
 */
public record Frame(String function, String file, int line) {
  /** Whether this is in Gyre's own JavaScript rather than in the program. */
  public boolean isBuiltIn() {
    return file.startsWith("node:");
  }

  /** Whether the user wrote this, rather than Gyre or a package that the program installed. */
  public boolean isUsersOwn() {
    return !isBuiltIn() && !file.contains("/node_modules/");
  }

  @Override
  public String toString() {
    String place = file + ":" + line;
    return function.isEmpty() ? place : function + " (" + place + ")";
  }
}
