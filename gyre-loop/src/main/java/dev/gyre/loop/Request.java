package dev.gyre.loop;

/** Work on the pool that calls back exactly once. Until then it keeps the loop alive. */
public interface Request {
  /**
   * Withdraws the work unless it has started. Its callback still runs, in a poll phase, with the
   * error {@code ECANCELED}. Call on the loop's thread.
   *
   * @return whether the work was withdrawn
   */
  boolean cancel();
}
