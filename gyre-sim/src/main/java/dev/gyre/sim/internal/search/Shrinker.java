package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Label;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drops deviations from a schedule until each one that is left is needed for its outcome. */
final class Shrinker {
  private static final int MOST_RUNS = 200;

  private final Subject<?> subject;
  private final Settings settings;
  private final Object identity;
  private int runsLeft = MOST_RUNS;

  Shrinker(Subject<?> subject, Settings settings, Object identity) {
    this.subject = subject;
    this.settings = settings;
    this.identity = identity;
  }

  List<Deviation> shrink(List<Deviation> deviations) {
    List<Deviation> best = deviations;
    // The default schedule has another outcome, so one deviation is the fewest.
    for (int index = 0; best.size() > 1 && index < best.size() && runsLeft > 0; index++) {
      List<Deviation> fewer = new ArrayList<>(best);
      fewer.remove(index);
      List<Deviation> made =
          Stream.of(
                  fewer,
                  withLongerHold(fewer, index - 1),
                  renumbered(fewer, index, 1),
                  renumbered(fewer, index, -1))
              .distinct()
              .map(this::attempt)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (made != null) {
        best = made;
        index = -1;
      }
    }
    return best;
  }

  /** One long hold can often do the work of several short ones in a row. */
  private static List<Deviation> withLongerHold(List<Deviation> deviations, int index) {
    Deviation hold = index < 0 ? null : deviations.get(index);
    int longest = Hold.UNTIL_LAST.answer();
    if (hold == null || hold.label().question() != Question.HOLD || hold.answer() >= longest) {
      return List.of();
    }
    List<Deviation> changed = new ArrayList<>(deviations);
    changed.set(index, new Deviation(hold.step(), hold.label(), longest));
    return changed;
  }

  /** Without a deviation a run may take a turn more or less, and so number later choices anew. */
  private static List<Deviation> renumbered(List<Deviation> deviations, int from, int by) {
    List<Deviation> changed = new ArrayList<>(deviations);
    for (int index = from; index < changed.size(); index++) {
      Deviation old = changed.get(index);
      Label label = old.label();
      if (label.question() != Question.HOLD) {
        Label moved = new Label(label.question(), label.subject(), label.occurrence() + by);
        changed.set(index, new Deviation(old.step(), moved, old.answer()));
      }
    }
    return changed;
  }

  /** Gives the deviations as the run made them, if it had the outcome. */
  private @Nullable List<Deviation> attempt(List<Deviation> deviations) {
    if (deviations.isEmpty()) {
      return null;
    }
    runsLeft--;
    Chooser chooser = new Chooser(Strategy.adapting(deviations), /* recording= */ false);
    Ending ending = subject.run(settings, chooser, /* explained= */ false);
    return ending.identity().equals(identity) ? chooser.deviations() : null;
  }
}
