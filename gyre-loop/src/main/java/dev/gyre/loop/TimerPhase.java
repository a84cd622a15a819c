package dev.gyre.loop;

import java.util.ArrayDeque;

/** The timers phase: fires the timer handles that are due, by due time and then by start. */
final class TimerPhase {
  private final Clock clock;
  private final Profile profile;
  private final DueHeap<TimerHandle> heap = new DueHeap<>();
  private final ArrayDeque<TimerHandle> collected = new ArrayDeque<>();

  TimerPhase(Clock clock, Profile profile) {
    this.clock = clock;
    this.profile = profile;
  }

  void run() {
    clock.expire();
    // libuv 1.22 looks again after each callback, which may have advanced the clock.
    boolean oneByOne = !profile.timersEndTheTurn();
    do {
      while (!heap.isEmpty() && heap.hasDue(clock.now()) && (collected.isEmpty() || !oneByOne)) {
        TimerHandle timer = heap.first().owner;
        heap.remove(timer.entry);
        timer.collected = true;
        collected.add(timer);
      }
    } while (fireCollected() && oneByOne);
  }

  private boolean fireCollected() {
    boolean any = !collected.isEmpty();
    for (TimerHandle timer = collected.poll(); timer != null; timer = collected.poll()) {
      // A timer that was stopped or restarted after it was collected has lost its mark.
      if (timer.collected) {
        timer.collected = false;
        timer.fire();
      }
    }
    return any;
  }

  boolean isEmpty() {
    return heap.isEmpty() && collected.isEmpty();
  }

  long millisToNearest() {
    return collected.isEmpty() ? Math.max(0, heap.first().due() - clock.read()) : 0;
  }

  void start(TimerHandle timer, long delayMillis) {
    timer.collected = false;
    heap.schedule(timer.entry, clock.now() + delayMillis);
  }

  void stop(TimerHandle timer) {
    timer.collected = false;
    heap.remove(timer.entry);
  }
}
