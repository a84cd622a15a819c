package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.search.Findings.Outcome;
import java.util.Objects;

/** What a saved schedule does on today's code. A failure is explained by today's lines. */
public record Recheck<E extends Ending>(Outcome<E> outcome, Rerun.Verdict verdict) {
  /** A schedule of version 1 that no longer fits throws its halt. */
  public static <E extends Ending> Recheck<E> of(Subject<E> subject, SavedSchedule saved) {
    Rerun rerun = new Rerun(saved);
    E ending = subject.run(saved.settings(), rerun.chooser(), rerun.needsStacks());
    Outcome<E> outcome =
        new Outcome<>(ending, new Schedule(saved.settings(), rerun.chooser().deviations()), 1);
    if (ending.failed() && !outcome.schedule().deviations().isEmpty()) {
      outcome =
          Objects.requireNonNullElse(
              new Explainer<>(subject, saved.settings()).explain(outcome), outcome);
    }
    return new Recheck<>(outcome, rerun.verdict(ending.failed()));
  }
}
