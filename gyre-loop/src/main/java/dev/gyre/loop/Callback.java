package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * Receives the outcome of a request on the loop's thread, error first as in Node.
 *
 * @param <T> the type of the result
 */
@FunctionalInterface
public interface Callback<T extends @Nullable Object> {
  /**
   * Called exactly once, and never inside the call that made the request.
   *
   * @param error why the request failed, or null if it succeeded
   * @param result null if the request failed or has no result
   */
  void done(@Nullable SystemException error, @Nullable T result);
}
