package dev.gyre.sim.internal.schedule;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Answers the choices of one run. */
public interface Strategy {
  /** Gives an answer from 0 to {@code most}, or throws a {@link Halt}. */
  int answer(Choice choice, int most);

  /** Whether every further answer will be the default. */
  default boolean isSpent() {
    return false;
  }

  /** Hears that the program has ended, and throws a {@link Halt} if that is too early. */
  default void ended(int steps) {}

  /** Repeats deviations exactly, and halts the run where one does not fit. */
  static Strategy replaying(List<Deviation> deviations) {
    return new Replay(deviations);
  }

  /** Makes the deviations that fit, at whichever step their labels turn up. */
  static Strategy adapting(List<Deviation> deviations) {
    Map<Label, Integer> answers = new HashMap<>();
    deviations.forEach(deviation -> answers.put(deviation.label(), deviation.answer()));
    return (choice, most) -> Math.min(most, answers.getOrDefault(choice.label(), 0));
  }

  /** Makes about one operation in twenty fail, and changes no order. */
  static Strategy faulting(long seed) {
    SplittableRandom random = new SplittableRandom(seed).split();
    return (choice, most) ->
        choice.label().question() == Question.FAULT && random.nextInt(20) == 0 ? 1 : 0;
  }
}
