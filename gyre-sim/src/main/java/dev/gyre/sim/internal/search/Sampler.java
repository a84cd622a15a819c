package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Choice;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.Strategy;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Makes several deviations at random, which reaches bugs too deep for a search by fewest
 * deviations. Each run gets its own rate, and its own priorities among the kinds of question.
 */
final class Sampler implements Strategy {
  private static final int[] DEVIATIONS_PER_RUN = {2, 3, 4, 6, 10};
  private static final double HIGHEST_RATE = 0.5;

  private final SplittableRandom random;
  private final double rate;
  private final Set<Question> favoured = EnumSet.of(Question.HOLD, Question.OVERTAKE);

  /** {@code openChoices} is how many choices with alternatives a run usually has. */
  Sampler(SplittableRandom random, long openChoices) {
    this.random = random;
    int wanted = DEVIATIONS_PER_RUN[random.nextInt(DEVIATIONS_PER_RUN.length)];
    rate = Math.min(HIGHEST_RATE, wanted / (double) Math.max(1, openChoices));
    for (Question question : Question.values()) {
      if (random.nextBoolean()) {
        favoured.add(question);
      }
    }
  }

  @Override
  public int answer(Choice choice, int most) {
    if (choice.alternatives().isEmpty()
        || !favoured.contains(choice.label().question())
        || random.nextDouble() >= rate) {
      return 0;
    }
    List<Integer> answers = List.copyOf(choice.alternatives().keySet());
    int answer = answers.get(random.nextInt(answers.size()));
    return choice.takesAnyAmount() && random.nextBoolean() ? 1 + random.nextInt(most) : answer;
  }
}
