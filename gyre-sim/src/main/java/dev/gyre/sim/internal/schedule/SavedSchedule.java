package dev.gyre.sim.internal.schedule;

import org.jspecify.annotations.Nullable;

/** A schedule of either version. A {@link Rerun} repeats it. */
public sealed interface SavedSchedule permits Schedule, NamedSchedule {
  Settings settings();

  /** What names the one test that it runs, or null if it is a whole program's. */
  @Nullable String test();

  SavedSchedule withTest(String test);

  /** Whether it has no deviation. */
  boolean isUsual();
}
