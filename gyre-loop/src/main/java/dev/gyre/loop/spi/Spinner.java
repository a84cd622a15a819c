package dev.gyre.loop.spi;

import java.util.function.BooleanSupplier;

/**
 * Waits for another thread without sleeping, for about as long as sleeping and being woken would
 * take. The more often that is in vain, the less often it tries. Threads may share one, since a
 * lost update only changes how often it tries.
 */
public final class Spinner {
  private static final long NANOS = 25_000;
  private static final int MOST_SKIPS = 255;

  private int backOff;
  private int skips;

  /** May return before {@code done} is true. */
  public void await(BooleanSupplier done) {
    if (skips > 0) {
      skips--;
      return;
    }
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > NANOS) {
        backOff = Math.min(2 * backOff + 1, MOST_SKIPS);
        skips = backOff;
        return;
      }
      Thread.onSpinWait();
    }
    backOff /= 2;
  }
}
