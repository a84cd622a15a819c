package dev.gyre.loop;

import java.util.List;

/** Why {@link Promise#any} failed: every promise was rejected. */
public final class AggregateException extends RuntimeException {
  /** One for each promise. */
  private final List<Throwable> reasons;

  AggregateException(List<Throwable> reasons) {
    super("All promises were rejected");
    this.reasons = List.copyOf(reasons);
    reasons.forEach(this::addSuppressed);
  }

  /** The reasons, in the order in which the promises were given. */
  public List<Throwable> reasons() {
    return reasons;
  }
}
