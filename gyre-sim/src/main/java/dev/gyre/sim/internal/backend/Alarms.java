package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.TreeSet;

/**
 * What is to happen at a set time. Alarms for the same moment ring in the order of their setting.
 */
final class Alarms {
  static final long NEVER = Long.MAX_VALUE;

  final class Alarm implements Comparable<Alarm> {
    private final long nanos;
    private final long number = ++set;
    private final Runnable action;

    private Alarm(long nanos, Runnable action) {
      this.nanos = nanos;
      this.action = action;
    }

    void cancel() {
      waiting.remove(this);
    }

    @Override
    public int compareTo(Alarm other) {
      return nanos == other.nanos
          ? Long.compare(number, other.number)
          : Long.compare(nanos, other.nanos);
    }
  }

  private final VirtualClock clock;
  private final TreeSet<Alarm> waiting = new TreeSet<>();
  private long set;

  Alarms(VirtualClock clock) {
    this.clock = clock;
  }

  Alarm at(long nanos, Runnable action) {
    Alarm alarm = new Alarm(nanos, action);
    waiting.add(alarm);
    return alarm;
  }

  Alarm after(Duration delay, Runnable action) {
    return at(clock.nanosAfter(delay), action);
  }

  long nextNanos() {
    return waiting.isEmpty() ? NEVER : waiting.first().nanos;
  }

  boolean anyDue() {
    return nextNanos() <= clock.nanos();
  }

  void ringThoseDue() {
    while (anyDue()) {
      requireNonNull(waiting.pollFirst()).action.run();
    }
  }
}
