package dev.gyre.cli.jvm;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Keeps the heap in proportion to what is alive. Left alone, the serial collector grows it to its
 * maximum before it first collects old objects, so any server would come to hold gigabytes.
 */
public final class HeapKeeper {
  /** The launcher lowers it where JavaScript has a heap of its own. */
  private static final long ALLOWANCE_BYTES = Long.getLong("gyre.heapAllowanceMb", 256) << 20;

  private static final int GROWTH = 3;
  private static final Duration PERIOD = Duration.ofMillis(200);

  private final LongSupplier usedBytes;
  private final Runnable collect;
  private long limitBytes = ALLOWANCE_BYTES;

  HeapKeeper(LongSupplier usedBytes, Runnable collect) {
    this.usedBytes = usedBytes;
    this.collect = collect;
  }

  public static void start() {
    Thread.ofPlatform().name("gyre-heap").daemon().start(HeapKeeper::watch);
  }

  private static void watch() {
    Runtime jvm = Runtime.getRuntime();
    HeapKeeper keeper = new HeapKeeper(() -> jvm.totalMemory() - jvm.freeMemory(), jvm::gc);
    try {
      while (true) {
        Thread.sleep(PERIOD);
        keeper.check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void check() {
    if (usedBytes.getAsLong() > limitBytes) {
      collect.run();
      limitBytes = ALLOWANCE_BYTES + GROWTH * usedBytes.getAsLong();
    }
  }
}
