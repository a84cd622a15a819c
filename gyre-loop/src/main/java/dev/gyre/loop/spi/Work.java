package dev.gyre.loop.spi;

import org.jspecify.annotations.Nullable;

/** One trip to the {@link Pool}. */
public interface Work {
  /** Says what this is in a few words, such as {@code "open /etc/hosts"}. */
  String describe();

  /** The file operation that this performs, or null for any other work. */
  default @Nullable FileOperation<?> fileOperation() {
    return null;
  }

  /** Does the work, on a pool thread, and keeps its result or failure. Never throws. */
  void perform();

  /** Hands the result to the loop. Called exactly once, in poll. */
  void report();
}
