package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.story.Event;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gates that are holding something back, oldest first. */
final class Gates {
  private final Set<Gate> held = new LinkedHashSet<>();
  private @Nullable Gate lastAsked;
  private long polls;

  void pollStarted() {
    polls++;
    lastAsked = null;
  }

  long polls() {
    return polls;
  }

  void asked(Gate gate) {
    lastAsked = gate;
    if (gate.hold() != Hold.NONE) {
      held.add(gate);
    }
  }

  void release(Gate gate) {
    held.remove(gate);
  }

  boolean anyHeld() {
    return !held.isEmpty();
  }

  boolean anyOnShortCut() {
    return anyHeld() && held.stream().anyMatch(gate -> gate.hold().isShortCut());
  }

  /** The time by which something that is held must come. */
  long firstLimitMillis() {
    long first = Long.MAX_VALUE;
    for (Gate gate : held) {
      first = Math.min(first, gate.limitMillis);
    }
    return first;
  }

  /**
   * Lets one thing go rather than have the loop sleep. Gives null if all can wait that long.
   *
   * @param wakeMillis when the next timer is due
   */
  @Nullable Gate releaseOneBefore(long wakeMillis) {
    if (held.isEmpty()) {
      return null;
    }
    Optional<Gate> untilIdle = held.stream().filter(gate -> gate.hold().endsWhenIdle()).findFirst();
    Optional<Gate> urgent =
        held.stream()
            .filter(gate -> gate.limitMillis < wakeMillis)
            .min(Comparator.comparing(gate -> gate.hold() != Hold.ONE_TURN));
    untilIdle.ifPresentOrElse(Gate::lift, () -> urgent.ifPresent(Gate::open));
    return untilIdle.or(() -> urgent).orElse(null);
  }

  void openThoseOf(Seat seat) {
    held.stream().filter(gate -> gate.seat.equals(seat)).toList().forEach(Gate::open);
  }

  /** A thread that is held back is overtaken by whatever another does. */
  void overtakeThreads(Event event) {
    for (Gate gate : held) {
      if (gate.equals(gate.seat.gate)) {
        String file = gate.event().target();
        gate.overtakenBy(event, /* onSameFile= */ !file.isEmpty() && file.equals(event.target()));
      }
    }
  }

  /** Hears that one thing alone has kept the loop from sleeping until {@code wakeMillis}. */
  void cameAlone(long wakeMillis) {
    if (lastAsked != null && held.isEmpty()) {
      lastAsked.withdrawVainHolds(wakeMillis <= lastAsked.limitMillis);
    }
  }

  void overtakenBy(Event event) {
    for (Gate gate : held) {
      gate.overtakenBy(event, /* onSameFile= */ false);
    }
  }

  long hash() {
    long hash = 0;
    for (Gate gate : held) {
      hash = Chooser.mix(hash, gate.hash());
    }
    return hash;
  }
}
