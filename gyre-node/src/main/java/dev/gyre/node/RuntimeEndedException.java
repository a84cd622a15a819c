package dev.gyre.node;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A call could not finish, because its runtime or pool was closed, exited or was stopped. The
 * cause, if there is one, is the uncaught error, time-out or cancellation that ended it.
 */
public final class RuntimeEndedException extends IllegalStateException {
  private final @Nullable Integer exitCode;
  private boolean ranOutOfMemory;

  RuntimeEndedException(String message, @Nullable Integer exitCode, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
    setStackTrace(new StackTraceElement[0]); // It would show only the engine, or the watchdog.
  }

  static RuntimeEndedException outOfMemory(long limitBytes) {
    String message =
        "The script ran out of memory. Its limit is %d MB, which NodeRuntime.Builder.memoryLimit() sets."
            .formatted(limitBytes >> 20);
    RuntimeEndedException ending = new RuntimeEndedException(message, null, null);
    ending.ranOutOfMemory = true;
    return ending;
  }

  /** Whether the runtime was ended for passing its memory limit. */
  public boolean ranOutOfMemory() {
    return ranOutOfMemory;
  }

  /** Present if the script ended itself, by {@code process.exit} or an uncaught error. */
  public OptionalInt exitCode() {
    return exitCode == null ? OptionalInt.empty() : OptionalInt.of(exitCode);
  }
}
