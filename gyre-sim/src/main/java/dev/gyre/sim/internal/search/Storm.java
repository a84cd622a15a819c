package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Label;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes runs with several faults at random. They are not recorded, so each costs less than a
 * search's, and any number take the same memory.
 */
public final class Storm implements Strategy {
  private static final int MOST_FAULTS = 6;
  private static final double HIGHEST_RATE = 0.5;

  /** So many runs in a row with no fault mean that none will come. */
  private static final int MOST_CALM_RUNS = 1000;

  /** {@code runs} counts only those that had a fault. */
  public record Result<E extends Ending>(int runs, Findings.@Nullable Outcome<E> failure) {}

  private final SplittableRandom random;
  private final Map<String, Double> kindRates = new HashMap<>();
  private final Map<String, Double> faultRates = new HashMap<>();
  private final double otherRate;

  /** Each run leaves out some kinds of fault, so that a rare kind is not drowned by the rest. */
  private Storm(SplittableRandom random, Map<String, Integer> chances, int otherChoices) {
    this.random = random;
    List<String> kinds = chances.keySet().stream().filter(kind -> random.nextBoolean()).toList();
    double each = (1.0 + random.nextInt(MOST_FAULTS)) / Math.max(1, kinds.size());
    chances.forEach(
        (kind, count) ->
            kindRates.put(kind, kinds.contains(kind) ? Math.min(HIGHEST_RATE, each / count) : 0));
    otherRate = random.nextInt(MOST_FAULTS) / (double) Math.max(MOST_FAULTS, otherChoices);
  }

  /** Stops at the first failure, or once so many runs have had a fault. */
  public static <E extends Ending> Result<E> blow(Subject<E> subject, Settings settings, int runs) {
    if (runs == 0) {
      return new Result<>(0, null);
    }
    Chooser usual = new Chooser(Strategy.replaying(List.of()), /* recording= */ true);
    subject.run(settings, usual, /* explained= */ false);
    Map<String, Integer> chances = new TreeMap<>();
    usual.choices().stream()
        .map(Choice::label)
        .filter(Storm::isFault)
        .forEach(label -> chances.merge(kindOf(label), 1, Integer::sum));
    SplittableRandom seeds = new SplittableRandom(settings.seed());
    int made = 0;
    for (int calm = 0; made < runs && calm < MOST_CALM_RUNS; ) {
      Chooser chooser =
          new Chooser(
              new Storm(seeds.split(), chances, usual.choices().size()), /* recording= */ false);
      E ending = subject.run(settings, chooser, /* explained= */ false);
      List<Deviation> deviations = chooser.deviations();
      boolean hadFault = deviations.stream().map(Deviation::label).anyMatch(Storm::isFault);
      made += hadFault ? 1 : 0;
      calm = hadFault ? 0 : calm + 1;
      if (ending.failed()) {
        var found = new Findings.Outcome<>(ending, new Schedule(settings, deviations), 1);
        return new Result<>(
            made,
            Objects.requireNonNullElse(new Explainer<>(subject, settings).explain(found), found));
      }
    }
    return new Result<>(made, null);
  }

  /**
   * A kind that the usual run never asks about, such as what a crash keeps, follows from another.
   */
  @Override
  public int answer(Choice choice, int most) {
    Label label = choice.label();
    double rate =
        isFault(label)
            ? faultRates.computeIfAbsent(
                label.subject(), subject -> kindRates.getOrDefault(kindOf(label), HIGHEST_RATE))
            : otherRate;
    if (random.nextDouble() >= rate || choice.alternatives().isEmpty()) {
      return 0;
    }
    List<Integer> answers = List.copyOf(choice.alternatives().keySet());
    return answers.get(random.nextInt(answers.size()));
  }

  /** Such as {@code crash} for {@code crash-of-db}. */
  private static String kindOf(Label label) {
    int end = label.subject().indexOf("-of-");
    return end < 0 ? label.subject() : label.subject().substring(0, end);
  }

  private static boolean isFault(Label label) {
    return label.question() == Question.FAULT;
  }
}
