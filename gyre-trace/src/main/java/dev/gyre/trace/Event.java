package dev.gyre.trace;

import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.Phase;
import dev.gyre.loop.spi.PollReason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a trace, as docs/trace-format.md describes it. Times are microseconds since the trace
 * began. Tasks and callbacks are numbered from 1, each in their own order.
 */
sealed interface Event {
  /** In place of the number of a task or callback. */
  long NONE = 0;

  record Header(String program, Profile profile, String backend) implements Event {}

  record Source(String file, String text) implements Event {}

  /** What follows happens on this loop, of several. Only a page has these. */
  record Lane(long time, String name, boolean isNew) implements Event {}

  record Turn(long time, long turn) implements Event {}

  record PhaseEntered(long time, Phase phase) implements Event {}

  record Poll(long time, @Nullable Long timeoutMillis, PollReason reason) implements Event {}

  record Schedule(
      long time,
      long task,
      CallbackQueue queue,
      String label,
      long callback,
      @Nullable Frame at,
      @Nullable Long delayMillis,
      boolean pool)
      implements Event {}

  record Cancel(long time, long task) implements Event {}

  record Start(
      long time,
      long callback,
      CallbackQueue queue,
      Phase phase,
      long turn,
      String label,
      long task,
      @Nullable Frame at,
      @Nullable Cause cause,
      @Nullable Cause origin,
      @Nullable Long waited,
      @Nullable Long delayMillis,
      @Nullable PoolTrip work)
      implements Event {
    @Nullable Cause shownCause(boolean internals) {
      return internals ? cause : origin;
    }
  }

  record End(
      long time,
      long callback,
      long ran,
      @Nullable Frame function,
      @Nullable String error,
      boolean internal,
      long stepsLeftOut)
      implements Event {}

  /** The call stack is now its outermost {@code keep} frames, with {@code frames} on top. */
  record Step(long time, int keep, List<Frame> frames) implements Event {}

  record Output(
      long time,
      String text,
      String stream,
      Phase phase,
      CallbackQueue queue,
      long callback,
      @Nullable Frame at,
      boolean partial)
      implements Event {}

  record Finish(long time, @Nullable Long exitCode, @Nullable String message) implements Event {}

  /** A callback, and the moment in it at which it set something going. */
  record Cause(long callback, long time) {}

  record PoolTrip(String thread, long started, long finished) {}
}
