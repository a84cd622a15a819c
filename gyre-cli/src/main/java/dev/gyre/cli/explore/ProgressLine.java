package dev.gyre.cli.explore;

import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.search.Search;

/** Shows a search's progress on standard error, if that is a terminal. */
final class ProgressLine implements Search.Progress, AutoCloseable {
  private static final long PERIOD_NANOS = 100_000_000;
  private static final String ERASE = "\r\u001B[K";

  private final boolean isShown = Stdio.ofProcess().isTerminal(2);
  private final int maxRuns;
  private long shownAtNanos = System.nanoTime();

  ProgressLine(int maxRuns) {
    this.maxRuns = maxRuns;
  }

  @Override
  public boolean update(int runs, int outcomes, int failures) {
    if (isShown && System.nanoTime() - shownAtNanos > PERIOD_NANOS) {
      shownAtNanos = System.nanoTime();
      System.err.printf(
          "%sRun %,d of at most %,d. Outcomes: %d, failing: %d.",
          ERASE, runs, maxRuns, outcomes, failures);
    }
    return true;
  }

  @Override
  public void close() {
    if (isShown) {
      System.err.print(ERASE);
    }
  }
}
