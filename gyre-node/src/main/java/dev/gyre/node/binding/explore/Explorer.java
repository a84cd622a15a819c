package dev.gyre.node.binding.explore;

import org.jspecify.annotations.Nullable;

/** The attachment of a program that runs under a schedule. It is called on the program's thread. */
public interface Explorer {
  /**
   * How long a test runner's time-outs are put off. It is 0 until the run leaves the usual order.
   */
  long graceMillis();

  /** What a runner's adapter is to do, as JSON; null for any other program. */
  default @Nullable String request() {
    return null;
  }

  /** Hears one message of the adapter's, as JSON. */
  default void hear(String message) {}
}
