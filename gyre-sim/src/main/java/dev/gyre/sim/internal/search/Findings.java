package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.NamedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import java.util.List;

/**
 * What a search found.
 *
 * @param runs how many schedules were tried, not counting the runs that shrank and explained them
 * @param outcomes the usual one first, then the failures, then the rest
 * @param gaps why there may be other outcomes; empty if the search was complete
 */
public record Findings<E extends Ending>(int runs, List<Outcome<E>> outcomes, List<String> gaps) {
  /** A way to end, with the shortest schedule found for it and the number of runs that did so. */
  public record Outcome<E extends Ending>(E ending, Schedule schedule, Account account, int runs) {
    /** For one that has not been explained. The usual order needs no explaining to be named. */
    public Outcome(E ending, Schedule schedule, int runs) {
      this(
          ending,
          schedule,
          Account.untold(
              schedule.deviations().isEmpty()
                  ? new NamedSchedule(schedule.settings(), null, ending.failed(), List.of())
                  : schedule),
          runs);
    }
  }

  public boolean isComplete() {
    return gaps.isEmpty();
  }

  public boolean anyFailed() {
    return outcomes.stream().anyMatch(outcome -> outcome.ending().failed());
  }
}
