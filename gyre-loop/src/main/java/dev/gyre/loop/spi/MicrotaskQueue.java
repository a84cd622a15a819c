package dev.gyre.loop.spi;

import org.jspecify.annotations.Nullable;

/**
 * A microtask queue that also holds jobs which the loop never sees, as a JavaScript engine's does.
 * The loop still decides when it runs.
 */
public interface MicrotaskQueue {
  void add(Runnable job);

  /** Runs jobs until none is left. */
  void runAll();

  /** Tells {@code observer} of the jobs that did not come through {@link #add}. */
  void reportTo(@Nullable LoopObserver observer);
}
