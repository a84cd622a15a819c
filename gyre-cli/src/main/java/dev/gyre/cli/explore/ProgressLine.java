package dev.gyre.cli.explore;

import dev.gyre.node.runtime.Stdio;

/** Shows a search's progress on standard error, if that is a terminal. Safe from any thread. */
final class ProgressLine implements AutoCloseable {
  private static final long PERIOD_NANOS = 100_000_000;
  private static final String ERASE = "\r\u001B[K";

  private final boolean isShown = Stdio.ofProcess().isTerminal(2);
  private long shownAtNanos = System.nanoTime();

  synchronized void show(String text) {
    if (isShown && System.nanoTime() - shownAtNanos > PERIOD_NANOS) {
      shownAtNanos = System.nanoTime();
      System.err.print(ERASE + text);
    }
  }

  @Override
  public void close() {
    if (isShown) {
      System.err.print(ERASE);
    }
  }
}
