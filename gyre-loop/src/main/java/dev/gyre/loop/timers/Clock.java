package dev.gyre.loop.timers;

import dev.gyre.loop.spi.Backend;
import java.time.Duration;

/**
 * The time that timers see, in whole milliseconds, which stands still between readings. It is the
 * backend's, less the time for which it was paused. So a pause makes timers late, and never early.
 */
public final class Clock {
  public static final long NANOS_PER_MILLI = 1_000_000;

  /** About 146 years: as good as never, yet safe to add to any reading, even in nanoseconds. */
  private static final long LONGEST_MILLIS = Long.MAX_VALUE / 2 / NANOS_PER_MILLI;

  private static final long EXPIRED = Long.MIN_VALUE;

  private final Backend backend;
  private long nowMillis = EXPIRED;
  private volatile boolean isPaused;
  private int pauses;
  private volatile long pausedAtNanos;
  private volatile long skippedNanos;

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

  /** Pauses nest. A simulated clock is left alone, since work takes none of its time. */
  public void pause() {
    if (!backend.hasSimulatedClock()) {
      if (pauses == 0) {
        pausedAtNanos = backend.nowNanos();
        isPaused = true;
      }
      pauses++;
    }
  }

  public void resume() {
    if (pauses == 1) {
      skippedNanos = pausedNanos();
      isPaused = false;
    }
    pauses = Math.max(0, pauses - 1);
  }

  /** How long it has been paused in all. Another thread may briefly see a pause counted twice. */
  public long pausedNanos() {
    return (isPaused ? backend.nowNanos() - pausedAtNanos : 0) + skippedNanos;
  }

  long read() {
    nowMillis = Math.floorDiv(readNanos(), NANOS_PER_MILLI);
    return nowMillis;
  }

  /** The last reading. */
  long now() {
    return nowMillis == EXPIRED ? read() : nowMillis;
  }

  /** Makes the next {@link #now} a fresh reading, so a turn without timers reads no clock. */
  public void expire() {
    // A stack overflow can strike before a resume, which must not stop the timers for good.
    while (pauses > 0) {
      resume();
    }
    nowMillis = EXPIRED;
  }

  /** A finer reading, which {@link #now} does not keep. */
  long readNanos() {
    return (pauses > 0 ? pausedAtNanos : backend.nowNanos()) - skippedNanos;
  }
}
