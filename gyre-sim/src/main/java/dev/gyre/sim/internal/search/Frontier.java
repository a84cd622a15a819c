package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The schedules that are yet to be tried. They form a tree: each adds one deviation after its
 * parent's last. Fewer and likelier deviations come first, except that the count starts again from
 * a run that took a new path through the program.
 */
final class Frontier {
  private static final int MOST_WAITING = 30_000;

  /** A schedule, as its parent and one more deviation. */
  record Plan(
      @Nullable Plan parent, Deviation last, boolean isNeeded, int depth, int rank, int lot) {
    List<Deviation> deviations() {
      ArrayDeque<Deviation> all = new ArrayDeque<>();
      for (Plan plan = this; plan != null; plan = plan.parent) {
        all.push(plan.last);
      }
      return List.copyOf(all);
    }
  }

  private static final Comparator<Plan> ORDER =
      Comparator.comparingInt(Plan::rank).thenComparingInt(Plan::depth).thenComparingInt(Plan::lot);

  private final Limits limits;
  private final SplittableRandom lots;
  private final PriorityQueue<Plan> needed = new PriorityQueue<>(ORDER);
  private final PriorityQueue<Plan> shortCuts = new PriorityQueue<>(ORDER);
  private final Hashes states = new Hashes();
  private final Hashes features = new Hashes();
  private boolean overflowed;
  private int dealt;

  Frontier(Limits limits, long seed) {
    this.limits = limits;
    lots = new SplittableRandom(seed);
  }

  /**
   * Adds the schedules that branch off a run, and returns whether it took a new path. A null plan
   * stands for the default schedule.
   */
  boolean expand(@Nullable Plan plan, Chooser run, boolean isNewOutcome) {
    boolean isNovel = noteFeatures(run) || isNewOutcome;
    int rank = plan == null || isNovel ? 0 : plan.rank();
    int depth = plan == null ? 1 : plan.depth() + 1;
    for (Choice choice : run.choices()) {
      boolean isAhead = plan == null || choice.step() > plan.last().step();
      if (isAhead && !choice.alternatives().isEmpty() && states.add(choice.state())) {
        choice
            .alternatives()
            .forEach(
                (answer, prospect) -> {
                  // Shards deal out the first deviations, and each then follows up its own.
                  if (plan != null || dealt++ % limits.shards() == limits.shard()) {
                    int childRank = rank + rankOf(prospect);
                    add(
                        new Plan(
                            plan,
                            choice.deviation(answer),
                            choice.needs(answer),
                            depth,
                            childRank,
                            lots.nextInt()));
                  }
                });
      }
    }
    return isNovel;
  }

  private static int rankOf(Choice.Prospect prospect) {
    return switch (prospect) {
      case HIGH -> 2;
      case FAIR -> 3;
      case LOW -> 4;
    };
  }

  private void add(Plan plan) {
    PriorityQueue<Plan> waiting = plan.isNeeded() ? needed : shortCuts;
    waiting.add(plan);
    if (waiting.size() > MOST_WAITING) {
      List<Plan> best = Stream.generate(waiting::remove).limit(MOST_WAITING / 2).toList();
      waiting.clear();
      waiting.addAll(best);
      overflowed |= plan.isNeeded();
    }
  }

  Plan nextLikeliest() {
    boolean isShortCut =
        !shortCuts.isEmpty() && ORDER.compare(shortCuts.element(), needed.element()) < 0;
    return isShortCut ? shortCuts.remove() : needed.remove();
  }

  Plan nextNeeded() {
    return needed.remove();
  }

  /** How many more runs a complete search needs at least. */
  int size() {
    return needed.size();
  }

  boolean hasOverflowed() {
    return overflowed;
  }

  /** A path is new if something failed that never had, or some request was made more often. */
  private boolean noteFeatures(Chooser run) {
    boolean isNovel = false;
    for (long feature : run.features()) {
      isNovel |= features.add(feature);
    }
    return isNovel;
  }
}
