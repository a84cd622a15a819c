package dev.gyre.sim.internal.schedule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a saved schedule, on code that may have changed since. */
public final class Rerun {
  /** The three things that a saved order can do. */
  public enum Status {
    FAILS,
    PASSES,
    IMPOSSIBLE
  }

  /**
   * What became of the order.
   *
   * @param obstacles why the run did not keep it. A run that failed all the same has some too
   */
  public record Verdict(Status status, boolean failedBefore, List<String> obstacles) {
    public String reason() {
      return String.join(", and ", obstacles);
    }

    public String sentence() {
      return switch (status) {
        case IMPOSSIBLE -> "that order can no longer happen, because " + reason() + ".";
        case PASSES -> "that order " + (failedBefore ? "now" : "still") + " passes.";
        case FAILS ->
            obstacles.isEmpty()
                ? "that order " + (failedBefore ? "still" : "now") + " fails."
                : "it %s fails, though in another order, because %s."
                    .formatted(failedBefore ? "still" : "now", reason());
      };
    }
  }

  private final Chooser chooser;
  private final @Nullable NamedReplay named;
  private final boolean failedBefore;

  public Rerun(SavedSchedule saved) {
    Departures departures = new Departures();
    Strategy strategy;
    if (saved instanceof NamedSchedule schedule) {
      named = new NamedReplay(schedule.moves(), departures);
      strategy = named;
      failedBefore = schedule.fails();
    } else {
      named = null;
      strategy = Strategy.replaying(((Schedule) saved).deviations());
      failedBefore = true;
    }
    chooser = new Chooser(strategy, /* recording= */ false, departures);
  }

  /** Under a schedule of version 1, it halts a run that does not fit. */
  public Chooser chooser() {
    return chooser;
  }

  /** Whether the run must be an explained one, since events are known by their stacks. */
  public boolean needsStacks() {
    return named != null;
  }

  /** For when the run has ended. */
  public Verdict verdict(boolean failed) {
    List<String> obstacles = named == null ? List.of() : named.obstacles();
    Status passing = obstacles.isEmpty() ? Status.PASSES : Status.IMPOSSIBLE;
    return new Verdict(failed ? Status.FAILS : passing, failedBefore, obstacles);
  }
}
