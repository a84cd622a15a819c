package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;

/** A program that can be run under any schedule. A search knows nothing else about it. */
public interface Subject<E extends Ending> {
  /**
   * Runs the program once, from the start, on a backend that asks {@code chooser}. Throws the
   * {@link dev.gyre.sim.internal.schedule.Halt} of a run that cannot be simulated, or that does not
   * fit its schedule, and {@link Abandoned} if there is no time for it.
   *
   * @param explained whether the ending needs its explanation, which makes a run slower
   */
  E run(Settings settings, Chooser chooser, boolean explained);
}
