package dev.gyre.sim.internal.backend;

import org.jspecify.annotations.Nullable;

/**
 * Where a program asked for something.
 *
 * @param call the function that it called, such as {@code writeFile}; empty if that has no name
 * @param place such as {@code line 18}
 */
public record Origin(String call, String place) {
  /** Finds the running code. */
  public interface Locator {
    /** Gives null if none of the program's own code is on the stack. */
    @Nullable Origin locate();
  }
}
