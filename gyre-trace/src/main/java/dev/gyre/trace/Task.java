package dev.gyre.trace;

import org.jspecify.annotations.Nullable;

/** A callback that has been scheduled, or a handle that may call back. */
final class Task {
  final Event.Schedule scheduled;
  final @Nullable Run cause;

  /** Whether Gyre's own code scheduled this, even if the program called that code. */
  final boolean byGyre;

  @Nullable String poolThread;
  long workStarted;
  long workFinished;

  Task(Event.Schedule scheduled, @Nullable Run cause, boolean byGyre) {
    this.scheduled = scheduled;
    this.cause = cause;
    this.byGyre = byGyre;
  }

  Event.@Nullable Cause cause() {
    return cause == null ? null : new Event.Cause(cause.start.callback(), scheduled.time());
  }

  /** The nearest cause that is not internal. */
  Event.@Nullable Cause origin() {
    return cause != null && cause.internal ? cause.start.origin() : cause();
  }

  Event.@Nullable PoolTrip poolTrip() {
    return poolThread == null ? null : new Event.PoolTrip(poolThread, workStarted, workFinished);
  }
}
