package dev.gyre.loop.timers;

import dev.gyre.loop.spi.Backend;
import java.time.Duration;

/** The loop's time in whole milliseconds, which stands still between readings. */
public final class Clock {
  public static final long NANOS_PER_MILLI = 1_000_000;

  /** About 146 years: as good as never, yet safe to add to any reading, even in nanoseconds. */
  private static final long LONGEST_MILLIS = Long.MAX_VALUE / 2 / NANOS_PER_MILLI;

  private static final long EXPIRED = Long.MIN_VALUE;

  private final Backend backend;
  private long nowMillis = EXPIRED;

  public Clock(Backend backend) {
    this.backend = backend;
  }

  /** Truncates a delay to whole milliseconds, and a negative one to zero. */
  public static long toMillis(Duration delay) {
    if (delay.isNegative()) {
      return 0;
    }
    return delay.toSeconds() >= LONGEST_MILLIS / 1000 ? LONGEST_MILLIS : delay.toMillis();
  }

  long read() {
    nowMillis = Math.floorDiv(backend.nowNanos(), NANOS_PER_MILLI);
    return nowMillis;
  }

  /** The last reading. */
  long now() {
    return nowMillis == EXPIRED ? read() : nowMillis;
  }

  /** Makes the next {@link #now} a fresh reading, so a turn without timers reads no clock. */
  public void expire() {
    nowMillis = EXPIRED;
  }

  /** A finer reading, which {@link #now} does not keep. */
  long readNanos() {
    return backend.nowNanos();
  }
}
