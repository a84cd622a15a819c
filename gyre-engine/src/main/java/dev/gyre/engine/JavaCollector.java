package dev.gyre.engine;

import java.util.concurrent.TimeUnit;

/**
 * Runs Java's collector for a world that would otherwise be ended for what Java has dropped. It is
 * the application's collector too, so scripts get only a share of its time.
 */
public final class JavaCollector {
  private static final int PARTS_OF_TIME = 20;
  private static long notBeforeNanos = System.nanoTime();

  private JavaCollector() {}

  /** An interrupt cuts the wait short, and then nothing is collected. */
  public static synchronized void run() {
    try {
      TimeUnit.NANOSECONDS.sleep(notBeforeNanos - System.nanoTime());
    } catch (InterruptedException worldIsEnding) {
      Thread.currentThread().interrupt();
      return;
    }
    long start = System.nanoTime();
    System.gc();
    notBeforeNanos = start + (System.nanoTime() - start) * PARTS_OF_TIME;
  }
}
