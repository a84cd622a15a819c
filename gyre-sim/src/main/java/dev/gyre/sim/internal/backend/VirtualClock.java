package dev.gyre.sim.internal.backend;

import dev.gyre.loop.spi.Backend;
import dev.gyre.sim.internal.schedule.Chooser;
import java.time.Duration;
import java.time.Instant;

/**
 * Time that stands still while code runs, so that the default order is a quick machine's. Code that
 * keeps the loop from sleeping is charged for each step, so that a busy-wait ends.
 */
final class VirtualClock {
  static final long NANOS_PER_MILLI = 1_000_000;

  /** Later than any real file, which so never seems to come from the future. */
  private static final Instant START = Instant.parse("2040-01-01T00:00:00Z");

  private static final int FREE_STEPS = 500;
  private static final long STEP_NANOS = 10_000;

  private final Gates gates;
  private long nanos;
  private long stepsAwake;
  private long stalledMillis;

  VirtualClock(Gates gates) {
    this.gates = gates;
  }

  long nanos() {
    return nanos;
  }

  long millis() {
    return nanos / NANOS_PER_MILLI;
  }

  /** The reading after a delay, or {@link Alarms#NEVER} if that is past the clock's range. */
  long nanosAfter(Duration delay) {
    boolean fits = delay.toSeconds() < (Alarms.NEVER - nanos) / (1000 * NANOS_PER_MILLI);
    return fits ? nanos + delay.toNanos() : Alarms.NEVER;
  }

  /** When a poll with this time-out ends. */
  long endOfWait(long timeoutMillis) {
    return timeoutMillis == Backend.FOREVER
        ? Alarms.NEVER
        : nanosAfter(Duration.ofMillis(timeoutMillis));
  }

  Instant instant() {
    return START.plusNanos(nanos);
  }

  /** Counts a poll, a reading by the program, or a look at the files. */
  void step() {
    if (++stepsAwake > FREE_STEPS) {
      // A program that spins until a held thing comes should soon be at the end of the delay.
      nanos += gates.anyHeld() ? NANOS_PER_MILLI : STEP_NANOS;
    }
  }

  /** Takes back the count of a reading that was the loop's, not the program's. */
  void forgiveStep() {
    stepsAwake = Math.max(0, stepsAwake - 1);
  }

  void sleep(Duration time) {
    nanos += time.toNanos();
    stepsAwake = 0;
    stalledMillis = 0;
  }

  void stall(long millis) {
    nanos += millis * NANOS_PER_MILLI;
    stalledMillis += millis;
  }

  /** Nothing is overdue when the loop sleeps, so no timer is later than this. */
  long stalledMillis() {
    return stalledMillis;
  }

  long hash() {
    return Chooser.mix(Chooser.mix(0, nanos), stalledMillis);
  }
}
