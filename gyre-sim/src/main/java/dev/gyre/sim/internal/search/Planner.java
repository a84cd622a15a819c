package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Frontier.Plan;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Says which run comes next. It tries all schedules while that can be done within the limit;
 * otherwise every third run is a random sample. Longer holds and other splits have turns of their
 * own, since they need only one thing to go differently, though by just the right amount.
 */
final class Planner {
  private enum Turn {
    LIKELIEST,
    SAMPLE,
    LONGER_HOLD,
    SPLIT
  }

  private static final List<Turn> ROTA =
      List.of(
          Turn.SAMPLE, Turn.LIKELIEST, Turn.LONGER_HOLD, Turn.SAMPLE, Turn.LIKELIEST, Turn.SPLIT);

  /** How many more runs a search that only time limits counts on at least. */
  private static final int HORIZON = 1000;

  /** A run to make. One that is not followed up has no plan. */
  record Attempt(@Nullable Plan plan, Strategy strategy) {}

  private final Limits limits;
  private final Frontier frontier;
  private final SplittableRandom samples;
  private final SplitSweep splits = new SplitSweep();
  private long openChoices;

  Planner(Limits limits, long seed) {
    this.limits = limits;
    frontier = new Frontier(limits, seed);
    samples = new SplittableRandom(Chooser.mix(seed, limits.shard()));
  }

  void learnUsual(Chooser run) {
    openChoices = run.choices().stream().filter(at -> !at.alternatives().isEmpty()).count();
    frontier.expand(null, run, /* isNewOutcome= */ true);
    splits.plan(run.choices(), limits);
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
    boolean canFinish = waiting() <= left && !frontier.hasOverflowed();
    Turn turn = frontier.size() == 0 ? Turn.SPLIT : ROTA.get(planned % ROTA.size());
    return switch (turn) {
      case LIKELIEST -> following(frontier.nextLikeliest());
      case SAMPLE ->
          canFinish
              ? following(frontier.nextNeeded())
              : new Attempt(null, new Sampler(samples.split(), openChoices));
      case LONGER_HOLD -> following(frontier.nextLongerHold());
      case SPLIT ->
          splits.size() == 0
              ? following(frontier.nextLikeliest())
              : new Attempt(null, Strategy.replaying(List.of(splits.next())));
    };
  }

  private static Attempt following(Plan plan) {
    return new Attempt(plan, Strategy.replaying(plan.deviations()));
  }

  /** How many more runs a complete search needs at least. */
  int waiting() {
    return frontier.size() + splits.size();
  }

  boolean hasDroppedAny() {
    return frontier.hasOverflowed();
  }
}
