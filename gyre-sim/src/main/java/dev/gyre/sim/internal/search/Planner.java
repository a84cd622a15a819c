package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Frontier.Plan;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Says which run comes next. It tries all schedules while that can be done within the limit;
 * otherwise every third run is a random sample.
 */
final class Planner {
  private static final int SAMPLE_EVERY = 3;

  /** How many more runs a search that only time limits counts on at least. */
  private static final int HORIZON = 1000;

  /** A run to make. A sample has no plan. */
  record Attempt(@Nullable Plan plan, Strategy strategy) {}

  private final Limits limits;
  private final Frontier frontier;
  private final SplittableRandom samples;
  private long openChoices;

  Planner(Limits limits, long seed) {
    this.limits = limits;
    frontier = new Frontier(limits, seed);
    samples = new SplittableRandom(Chooser.mix(seed, limits.shard()));
  }

  void learnUsual(Chooser run) {
    openChoices = run.choices().stream().filter(at -> !at.alternatives().isEmpty()).count();
    frontier.expand(null, run, /* isNewOutcome= */ true);
  }

  /** Returns whether the run took a new path through the program. */
  boolean learn(Attempt attempt, Chooser run, boolean isNewOutcome) {
    return attempt.plan() == null
        ? isNewOutcome
        : frontier.expand(attempt.plan(), run, isNewOutcome);
  }

  /** {@code planned} counts the runs so far, the usual one included. */
  Attempt next(int planned) {
    int left =
        limits.maxRuns() == Limits.ENDLESS
            ? Math.max(HORIZON, planned)
            : limits.maxRuns() - planned;
    Plan plan;
    if (frontier.size() <= left && !frontier.hasOverflowed()) {
      plan = planned % 2 == 0 ? frontier.nextNeeded() : frontier.nextLikeliest();
    } else {
      plan = planned % SAMPLE_EVERY == 0 ? null : frontier.nextLikeliest();
    }
    return new Attempt(
        plan,
        plan == null
            ? new Sampler(samples.split(), openChoices)
            : Strategy.replaying(plan.deviations()));
  }

  /** How many more runs a complete search needs at least. */
  int waiting() {
    return frontier.size();
  }

  boolean hasDroppedAny() {
    return frontier.hasOverflowed();
  }
}
