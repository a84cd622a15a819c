package dev.gyre.loop.spi;

import org.jspecify.annotations.Nullable;

/**
 * Hears what the loop does, on the loop's thread unless a method says otherwise.
 *
 * <p>A <i>source</i> is what a callback belongs to: a {@code Timeout}, an {@code Immediate}, a
 * {@code Handle}, a request, or the {@code Runnable} of a tick or microtask.
 */
public interface LoopObserver {
  /**
   * Whether it must hear of each tick and microtask. If no observer must, a run of ticks may count
   * as one, and an engine's promise jobs as none, which is much quicker.
   */
  default boolean followsJobs() {
    return true;
  }

  default void turnStarted() {}

  default void phaseEntered(Phase phase) {}

  /** The loop is about to poll. The wait ends at the next event, whichever that is. */
  default void pollStarted(long timeoutMillis, PollReason reason) {}

  /** Also called when a timer is refreshed or repeats, and when a handle is made or closed. */
  default void scheduled(CallbackQueue queue, Object source) {}

  default void cancelled(Object source) {}

  default void callbackStarted(CallbackQueue queue, Object source) {}

  default void callbackEnded(@Nullable Throwable error) {}

  /** Called only for a drain that may have something to run. */
  default void drainStarted() {}

  default void drainEnded() {}

  /** Called on the pool thread. */
  default void workStarted(Work work) {}

  /** Called on the pool thread. */
  default void workFinished(Work work) {}
}
