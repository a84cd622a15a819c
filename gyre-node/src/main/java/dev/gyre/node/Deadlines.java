package dev.gyre.node;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Says when a session's oldest call is late. Its session's lock guards it. */
final class Deadlines {
  /** A pool has other runtimes, so a call does not wait long for one that has ceased to listen. */
  private static final long LONGEST_UNHEARD_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** How long a challenged program has to show that the delay was an earlier call's. */
  private static final long ANSWER_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Settings settings;
  private final LongSupplier loadingNanos;
  private final long createdNanos = System.nanoTime();
  private long lastBeganNanos = createdNanos;

  Deadlines(Settings settings, LongSupplier loadingNanos) {
    this.settings = settings;
    this.loadingNanos = loadingNanos;
  }

  /** Gives a call its whole time, from now. */
  void restart(Call<?> call) {
    call.sinceNanos = System.nanoTime();
    call.loadingNanos = loadingNanos.getAsLong();
  }

  void begin(Call<?> call) {
    restart(call);
    lastBeganNanos = call.sinceNanos;
  }

  long nanosLeftToStart() {
    return settings.startTimeout().toNanos() - (System.nanoTime() - createdNanos);
  }

  /** Gyre's own loading is not the call's time, up to as much as starting may take. */
  long nanosLeftToRun(Call<?> call, Duration limit) {
    long loading =
        Math.min(loadingNanos.getAsLong() - call.loadingNanos, settings.startTimeout().toNanos());
    return limit.toNanos() + Math.max(0, loading) - (System.nanoTime() - call.sinceNanos);
  }

  /** A call that waits its turn is late only if the program has ceased to take calls. */
  long nanosLeftToWait(Call<?> call, Duration limit) {
    long patience = call.holdsRuntime ? longestSleep(limit) : limit.toNanos();
    long now = System.nanoTime();
    return patience - Math.min(now - call.sinceNanos, now - lastBeganNanos);
  }

  static long nanosLeftToAnswer(long challengedNanos) {
    return ANSWER_NANOS - (System.nanoTime() - challengedNanos);
  }

  /** No call that has yet to come can be late sooner. */
  static long longestSleep(Duration limit) {
    return Math.min(limit.toNanos(), LONGEST_UNHEARD_NANOS);
  }
}
