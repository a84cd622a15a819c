package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Question;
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
 * a run that took a new path through the program. Among equals, those that lie close together tend
 * to come first. Holding one thing for turn after turn counts as one deviation.
 */
final class Frontier {
  private static final int MOST_WAITING = 30_000;
  private static final String AGAIN = "-again";

  /** A schedule, as its parent and one more deviation. */
  record Plan(
      @Nullable Plan parent, Deviation last, boolean isNeeded, int depth, int rank, float lot) {
    List<Deviation> deviations() {
      ArrayDeque<Deviation> all = new ArrayDeque<>();
      for (Plan plan = this; plan != null; plan = plan.parent) {
        all.push(plan.last);
      }
      return List.copyOf(all);
    }
  }

  private static final Comparator<Plan> ORDER =
      Comparator.comparingInt(Plan::rank)
          .thenComparingInt(Plan::depth)
          .thenComparingDouble(Plan::lot);

  private final Limits limits;
  private final SplittableRandom lots;
  private final PriorityQueue<Plan> needed = new PriorityQueue<>(ORDER);
  private final PriorityQueue<Plan> shortCuts = new PriorityQueue<>(ORDER);

  /** Needed too, but kept apart: there may be so many that nothing else would get a turn. */
  private final PriorityQueue<Plan> longerHolds = new PriorityQueue<>(ORDER);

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
    for (Choice choice : run.choices()) {
      boolean isAhead = plan == null || choice.step() > plan.last().step();
      if (isAhead && !choice.alternatives().isEmpty() && states.add(choice.state())) {
        choice
            .alternatives()
            .forEach((answer, prospect) -> branch(plan, rank, choice, answer, prospect));
      }
    }
    return isNovel;
  }

  private void branch(
      @Nullable Plan parent, int rank, Choice choice, int answer, Choice.Prospect prospect) {
    // Shards deal out the first deviations, and each then follows up its own.
    if (parent == null && dealt++ % limits.shards() != limits.shard()) {
      return;
    }
    Deviation next = choice.deviation(answer);
    boolean isNeeded = choice.needs(answer);
    boolean prolongs = parent != null && isNeeded && prolongs(parent.last(), next);
    int depth = parent == null ? 1 : parent.depth() + 1;
    Plan plan =
        new Plan(
            parent,
            next,
            isNeeded,
            depth,
            prolongs ? rank : rank + rankOf(prospect),
            drawLot(parent, next));
    add(plan, prolongs ? longerHolds : isNeeded ? needed : shortCuts);
  }

  private float drawLot(@Nullable Plan parent, Deviation next) {
    if (parent != null) {
      return (next.step() - parent.last().step()) * lots.nextFloat();
    }
    // The first way to an outcome is the one reported, and a late request says more than a late
    // loop.
    return (next.label().question() == Question.STALL ? 1 : 0) + lots.nextFloat();
  }

  private static boolean prolongs(Deviation earlier, Deviation later) {
    String again = earlier.label().subject().replace(AGAIN, "") + AGAIN;
    return holdsOneTurn(earlier) && holdsOneTurn(later) && later.label().subject().equals(again);
  }

  private static boolean holdsOneTurn(Deviation deviation) {
    return deviation.label().question() == Question.HOLD
        && deviation.answer() == Hold.ONE_TURN.answer();
  }

  private static int rankOf(Choice.Prospect prospect) {
    return switch (prospect) {
      case HIGH -> 2;
      case FAIR -> 3;
      case LOW -> 4;
    };
  }

  private void add(Plan plan, PriorityQueue<Plan> waiting) {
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
        !shortCuts.isEmpty()
            && (needed.isEmpty() || ORDER.compare(shortCuts.element(), needed.element()) < 0);
    return isShortCut ? shortCuts.remove() : nextNeeded();
  }

  Plan nextNeeded() {
    return needed.isEmpty() ? longerHolds.remove() : needed.remove();
  }

  Plan nextLongerHold() {
    return longerHolds.isEmpty() ? nextNeeded() : longerHolds.remove();
  }

  /** How many more runs a complete search needs at least. */
  int size() {
    return needed.size() + longerHolds.size();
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
