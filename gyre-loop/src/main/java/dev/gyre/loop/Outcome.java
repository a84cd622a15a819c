package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/**
 * How a {@link Promise} settled.
 *
 * @param <T> the type of the value
 */
public sealed interface Outcome<T extends @Nullable Object> {
  /** It succeeded with a value. */
  record Fulfilled<T extends @Nullable Object>(T value) implements Outcome<T> {}

  /** It failed for a reason. */
  record Rejected<T extends @Nullable Object>(Throwable reason) implements Outcome<T> {}
}
