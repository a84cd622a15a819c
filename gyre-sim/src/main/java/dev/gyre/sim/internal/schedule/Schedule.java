package dev.gyre.sim.internal.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is needed to repeat a run: its settings, and its deviations by their steps.
 *
 * @param test what names the one test that it runs, or null if it is a whole program's
 */
public record Schedule(Settings settings, List<Deviation> deviations, @Nullable String test)
    implements SavedSchedule {
  public Schedule {
    deviations = List.copyOf(deviations);
  }

  public Schedule(Settings settings, List<Deviation> deviations) {
    this(settings, deviations, null);
  }

  @Override
  public Schedule withTest(String named) {
    return new Schedule(settings, deviations, named);
  }

  @Override
  public boolean isUsual() {
    return deviations.isEmpty();
  }

  /** The order of a quick and idle machine. */
  public static Schedule usual(Settings settings) {
    return new Schedule(settings, List.of());
  }
}
