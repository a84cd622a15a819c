package dev.gyre.node;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A call could not finish, because its runtime or pool was closed, exited or was stopped. The
 * cause, if there is one, is the uncaught error, time-out or cancellation that ended it.
 */
public final class RuntimeEndedException extends IllegalStateException {
  private final @Nullable Integer exitCode;

  RuntimeEndedException(String message, @Nullable Integer exitCode, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
    setStackTrace(new StackTraceElement[0]); // It would show only the engine, or the watchdog.
  }

  /** Present if the script ended itself, by {@code process.exit} or an uncaught error. */
  public OptionalInt exitCode() {
    return exitCode == null ? OptionalInt.empty() : OptionalInt.of(exitCode);
  }
}
