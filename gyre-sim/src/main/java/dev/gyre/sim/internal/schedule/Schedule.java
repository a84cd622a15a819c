package dev.gyre.sim.internal.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is needed to repeat a run: its settings, and its deviations in order.
 *
 * @param test what names the one test that it runs, or null if it is a whole program's
 */
public record Schedule(Settings settings, List<Deviation> deviations, @Nullable String test) {
  public Schedule {
    deviations = List.copyOf(deviations);
  }

  public Schedule(Settings settings, List<Deviation> deviations) {
    this(settings, deviations, null);
  }

  public Schedule withTest(String named) {
    return new Schedule(settings, deviations, named);
  }

  /** The order of a quick and idle machine. */
  public static Schedule usual(Settings settings) {
    return new Schedule(settings, List.of());
  }
}
