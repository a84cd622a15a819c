package dev.gyre.sim.internal.schedule;

import java.util.List;

/** Gives a schedule's answers, and insists that the program asks the same questions. */
final class Replay implements Strategy {
  private final List<Deviation> deviations;
  private int made;

  Replay(List<Deviation> deviations) {
    this.deviations = deviations;
  }

  @Override
  public int answer(Choice choice, int most) {
    if (isSpent() || choice.step() < deviations.get(made).step()) {
      return 0;
    }
    Deviation next = deviations.get(made);
    if (!next.label().equals(choice.label())) {
      throw misfit("the program has come to \"" + choice.label() + "\" there");
    } else if (next.answer() > most) {
      throw misfit("its answer is " + next.answer() + ", and at most " + most + " is possible");
    }
    made++;
    return next.answer();
  }

  @Override
  public boolean isSpent() {
    return made == deviations.size();
  }

  @Override
  public void ended(int steps) {
    if (!isSpent()) {
      throw misfit("the program ended after step " + steps);
    }
  }

  private Halt misfit(String problem) {
    Deviation next = deviations.get(made);
    return new Halt(
        Halt.Reason.MISFIT,
        "the schedule no longer fits the program: deviation %d is \"%s\" at step %d, but %s."
            .formatted(made + 1, next.label(), next.step(), problem));
  }
}
