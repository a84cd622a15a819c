package dev.gyre.cli.explore.results;

import java.util.List;

/**
 * Why a test failed in one run.
 *
 * @param name such as {@code AssertionError}; empty if no error was thrown, as when a test hangs
 * @param message whole, with the runner's or the assertion's own comparison
 * @param frames the lines of the stack, innermost first, such as {@code at save (/app/a.js:3:9)}
 * @param within the hook or subtest that failed; empty for the test itself
 */
public record TestError(String name, String message, List<String> frames, String within) {
  public TestError {
    frames = List.copyOf(frames);
  }

  /** The error's name, and the first line of its message. */
  public String headline() {
    return (name.isEmpty() ? "" : name + ": ") + message.lines().findFirst().orElse("");
  }

  /** Equal for failures with one cause, though their messages hold other times or values. */
  public String cause() {
    String place =
        frames.stream()
            .filter(frame -> !frame.contains("node:") && !frame.contains("/node_modules/"))
            .filter(frame -> frame.matches(".*:[0-9]+:[0-9]+\\)?"))
            .findFirst()
            .orElseGet(() -> message.lines().findFirst().orElse("").replaceAll("[0-9]+", "0"));
    return String.join("\n", name, within, place);
  }
}
