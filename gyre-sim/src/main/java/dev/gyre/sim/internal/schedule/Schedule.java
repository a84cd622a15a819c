package dev.gyre.sim.internal.schedule;

import java.util.List;

/** Everything that is needed to repeat a run: its settings, and its deviations in order. */
public record Schedule(Settings settings, List<Deviation> deviations) {
  public Schedule {
    deviations = List.copyOf(deviations);
  }

  /** The order of a quick and idle machine. */
  public static Schedule usual(Settings settings) {
    return new Schedule(settings, List.of());
  }
}
