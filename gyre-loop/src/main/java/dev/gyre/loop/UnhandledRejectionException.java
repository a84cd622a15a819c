package dev.gyre.loop;

/**
 * The uncaught error that stands for a rejected promise with no handler. Its cause is the reason of
 * the rejection.
 */
public final class UnhandledRejectionException extends RuntimeException {
  /** For a promise that was rejected with {@code reason}. */
  public UnhandledRejectionException(Throwable reason) {
    super("A promise was rejected, and nothing handled it: " + reason, reason, true, false);
  }
}
