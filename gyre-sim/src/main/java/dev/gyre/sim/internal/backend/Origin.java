package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.story.Frame;
import java.util.List;

/**
 * Where a program is, as it asks for something.
 *
 * @param call the function that it called, such as {@code pbkdf2}; empty if that is not known
 * @param stack the running frames that are not Gyre's, innermost first; there may be none
 */
public record Origin(String call, List<Frame> stack) {
  public static final Origin UNKNOWN = new Origin("", List.of());

  /** Finds the running code. */
  public interface Locator {
    Origin locate();

    /** The folder that paths are shown relative to, with a slash at its end. */
    default String home() {
      return "/";
    }

    /** Whether a path's name depends on where the program is, as that of its own folder does. */
    default boolean isLandmark(String path) {
      return false;
    }
  }
}
