package dev.gyre.loop.timers;

import dev.gyre.loop.Profile;
import dev.gyre.loop.handles.Handles;
import java.util.ArrayDeque;

/** The timers phase: fires the timer handles that are due, by due time and then by start. */
public final class TimerPhase {
  final Clock clock;
  final Handles handles;
  private final Profile profile;
  private final DueHeap<TimerHandleImpl> heap = new DueHeap<>();
  private final ArrayDeque<TimerHandleImpl> collected = new ArrayDeque<>();

  public TimerPhase(Clock clock, Handles handles, Profile profile) {
    this.handles = handles;
    this.clock = clock;
    this.profile = profile;
  }

  public void run() {
    clock.expire();
    // libuv 1.22 looks again after each callback, which may have advanced the clock.
    boolean oneByOne = !profile.timersEndTheTurn();
    do {
      while (!heap.isEmpty() && heap.hasDue(clock.now()) && (collected.isEmpty() || !oneByOne)) {
        TimerHandleImpl timer = heap.first().owner;
        heap.remove(timer.entry);
        timer.collected = true;
        collected.add(timer);
      }
    } while (fireCollected() && oneByOne);
  }

  private boolean fireCollected() {
    boolean any = !collected.isEmpty();
    for (TimerHandleImpl timer = collected.poll(); timer != null; timer = collected.poll()) {
      // A timer that was stopped or restarted after it was collected has lost its mark.
      if (timer.collected) {
        timer.collected = false;
        timer.fire();
      }
    }
    return any;
  }

  public boolean isEmpty() {
    return heap.isEmpty() && collected.isEmpty();
  }

  public long millisToNearest() {
    return collected.isEmpty() ? Math.max(0, heap.first().due() - clock.read()) : 0;
  }

  void start(TimerHandleImpl timer, long delayMillis) {
    timer.collected = false;
    heap.schedule(timer.entry, clock.now() + delayMillis);
  }

  void stop(TimerHandleImpl timer) {
    timer.collected = false;
    heap.remove(timer.entry);
  }
}
