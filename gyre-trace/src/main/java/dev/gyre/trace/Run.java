package dev.gyre.trace;

import org.jspecify.annotations.Nullable;

/** One call of a callback. It refers to no other, so a long chain of causes holds no memory. */
final class Run {
  final Event.Start start;

  /** Holds until the program's code runs in it or something is printed. */
  boolean internal;

  /** The first of the program's functions that it called. */
  @Nullable Frame function;

  Run(Event.Start start, boolean internal) {
    this.start = start;
    this.internal = internal;
  }

  /** The place to blame for what this schedules while none of the program is on the stack. */
  @Nullable Frame place() {
    return function != null ? function : start.at();
  }
}
