package dev.gyre.sim.internal.services;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.search.Subject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program that has real services, one run at a time. Their state outlives a run, so a
 * failure is blamed on its order only if the usual order then passes and this one fails again.
 */
final class CheckedRuns<E extends Ending> implements Subject<E> {
  /** Twice each, or state that merely alternates would look like a race. */
  private static final int REPEATS = 2;

  private static final String UNSTEADY =
      "a run failed, but not again in the same order, so the real services' replies differ";
  private static final String KEEPS_STATE =
      "the usual order passed at first and fails now, so a real service keeps state from run to"
          + " run. Reset that state before the test, not only after it";

  /**
   * @param trouble what a service failed to do, if that is not known to be harmless
   */
  private record Result<E>(E ending, boolean isReal, @Nullable String trouble) {}

  private final RealServices services;
  private final RealServices.Runner<E> runner;
  private final Set<Object> confirmed = ConcurrentHashMap.newKeySet();

  /** How the usual order ended at the start. It stands in for a failure that proves nothing. */
  private @Nullable E usual;

  private @Nullable Halt hopeless;

  CheckedRuns(RealServices services, RealServices.Runner<E> runner) {
    this.services = services;
    this.runner = runner;
  }

  @Override
  public E run(Settings settings, Chooser chooser, boolean explained) {
    // Runs that shrink or explain a proven failure count only if they end as it did.
    boolean needsCheck = chooser.isRecording() || confirmed.isEmpty();
    services.turn.lock();
    try {
      if (hopeless != null) {
        throw hopeless;
      }
      Result<E> result = attempt(settings, chooser, explained, /* isCareful= */ usual == null);
      E ending = result.ending();
      if (needsCheck
          && result.isReal()
          && ending.failed()
          && !confirmed.contains(ending.identity())) {
        ending = check(settings, chooser, result);
      }
      if (usual == null && chooser.deviations().isEmpty()) {
        usual = result.isReal() && !result.ending().failed() ? again(settings, ending) : ending;
        return usual;
      }
      return ending;
    } finally {
      services.turn.unlock();
    }
  }

  /** A second run of the usual order shows the runner what differs between any two. */
  private E again(Settings settings, E first) {
    Chooser chooser = new Chooser(Strategy.replaying(List.of()), /* recording= */ false);
    E second =
        first.isUndecided()
            ? first
            : attempt(settings, chooser, /* explained= */ false, /* isCareful= */ false).ending();
    return second.failed() || second.isUndecided() ? first : second;
  }

  private E check(Settings settings, Chooser chooser, Result<E> failure) {
    if (usual == null && failure.trouble() != null) {
      throw cannotKnow(failure.trouble());
    }
    for (int i = 0; i < REPEATS && (usual != null || !chooser.deviations().isEmpty()); i++) {
      Result<E> control = repeat(settings, List.of());
      E first = usual == null ? control.ending() : usual;
      usual = first;
      if (first.failed()) {
        break; // It is no control.
      } else if (control.ending().isUndecided()) {
        return unproven(chooser, first, "the usual order could not be run again");
      } else if (control.ending().failed()) {
        return unproven(
            chooser, first, control.trouble() == null ? KEEPS_STATE : control.trouble());
      }
    }
    Result<E> again = failure;
    for (int i = 0; i < REPEATS; i++) {
      try {
        again = repeat(settings, chooser.deviations());
      } catch (Halt halt) {
        if (halt.reason() != Halt.Reason.MISFIT || usual == null) {
          throw halt;
        }
        chooser.admitOfRun(UNSTEADY);
        return usual;
      }
      if (!again.ending().failed()) {
        chooser.admitOfRun(UNSTEADY);
        return usual == null ? again.ending() : usual;
      } else if (again.trouble() != null) {
        return unproven(chooser, usual, again.trouble());
      }
    }
    confirmed.add(again.ending().identity());
    return again.ending();
  }

  /** Ends the search, unless that would lose a failure that has been proven. */
  private E unproven(Chooser chooser, @Nullable E standIn, String reason) {
    if (confirmed.isEmpty() || standIn == null) {
      throw cannotKnow(reason);
    }
    chooser.admitOfRun(reason);
    return standIn;
  }

  private Halt cannotKnow(String reason) {
    hopeless =
        new Halt(
            Halt.Reason.REFUSED, "a run failed, but its order may not be why: " + reason + ".");
    return hopeless;
  }

  private Result<E> repeat(Settings settings, List<Deviation> deviations) {
    Chooser chooser = new Chooser(Strategy.replaying(deviations), /* recording= */ false);
    return attempt(settings, chooser, /* explained= */ false, /* isCareful= */ true);
  }

  private Result<E> attempt(
      Settings settings, Chooser chooser, boolean explained, boolean isCareful) {
    try (Session session = services.open(isCareful)) {
      E ending = runner.run(settings, chooser, explained, session);
      Map<Long, String> troubles = session.troubles();
      if (!ending.failed() && !ending.isUndecided()) {
        troubles.keySet().forEach(topic -> Habits.learn(services.habits.harmless, topic));
      }
      troubles.keySet().removeAll(services.habits.harmless);
      boolean isReal = session.hasBeenUsed();
      if (isReal) {
        chooser.admitOfRun("real services and random bytes may differ from run to run");
      }
      return new Result<>(ending, isReal, troubles.values().stream().findFirst().orElse(null));
    }
  }
}
