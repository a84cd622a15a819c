package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Planner.Attempt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Runs a program under one schedule after another, all at once or a few at a time.
 *
 * <p>Runs overlap, but their results are taken in the order in which they were planned, so the
 * findings depend on the seed alone, never on the number of cores.
 */
public final class Search<E extends Ending> {
  private static final int RUNS_IN_FLIGHT = 32;
  private static final int MOST_OUTCOMES = 50;
  private static final int MOST_CUT_OFF = 3;
  private static final String UNREPEATABLE =
      "the program does not repeat itself under one schedule, so a replay may differ";

  /** Hears how far a search has come. */
  public interface Progress {
    /** Returns whether there is time to go on. */
    boolean update(int runs, int outcomes, int failures);
  }

  private record Result<E>(Attempt attempt, Chooser chooser, E ending) {}

  private final Subject<E> subject;
  private final Settings settings;
  private final Limits limits;
  private final Executor workers;
  private final Planner planner;
  private final Explainer<E> explainer;
  private final Map<Object, Outcome<E>> outcomes = new LinkedHashMap<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final ArrayDeque<CompletableFuture<Result<E>>> inFlight = new ArrayDeque<>();
  private int planned;
  private int runs;
  private int lastRun;
  private int failures;
  private int cutOff;
  private int discoveries;
  private boolean isOutOfTime;
  private volatile boolean isUnrepeatable;

  public Search(Subject<E> subject, Settings settings, Limits limits, Executor workers) {
    this.subject = subject;
    this.settings = settings;
    this.limits = limits;
    this.workers = workers;
    planner = new Planner(limits, settings.seed());
    explainer = new Explainer<>(subject, settings);
    lastRun = limits.maxRuns();
  }

  /** Throws the {@link Halt} of a program that cannot be simulated. */
  public Findings<E> run(Progress progress) {
    begin();
    advance(Limits.ENDLESS, progress);
    return conclude();
  }

  /** Makes the run in the usual order, which comes before any other. */
  public E begin() {
    Result<E> usual = await(start(new Attempt(null, Strategy.replaying(List.of()))));
    note(usual);
    planner.learnUsual(usual.chooser());
    cutOff = usual.ending().wasCutOff() ? MOST_CUT_OFF : 0;
    return usual.ending();
  }

  /** Makes at most so many more runs. */
  public void advance(int moreRuns, Progress progress) {
    long pauseAt = (long) planned + moreRuns;
    try {
      for (launch(pauseAt); !inFlight.isEmpty() && mayGoOn(); launch(pauseAt)) {
        absorb(inFlight.remove());
        if (failures > 0 && planner.waiting() < limits.runsAfterFailure()) {
          lastRun = runAfterFailure(); // The end is in sight.
        }
        isOutOfTime = !progress.update(runs, outcomes.size(), failures);
      }
    } catch (Abandoned abandoned) {
      isOutOfTime = true;
    } finally {
      inFlight.forEach(run -> run.cancel(false));
      inFlight.clear();
    }
  }

  /** Whether {@link #advance} would make no more runs. */
  public boolean isOver() {
    return !mayGoOn() || planner.waiting() == 0;
  }

  /** How many runs have ended in a new way, or taken a new path through the program. */
  public int discoveries() {
    return discoveries;
  }

  private void absorb(CompletableFuture<Result<E>> run) {
    try {
      Result<E> result = await(run);
      boolean isNew = note(result);
      if (!result.ending().wasCutOff()
          && planner.learn(result.attempt(), result.chooser(), isNew)) {
        discoveries++;
      }
    } catch (Halt halt) {
      if (halt.reason() != Halt.Reason.MISFIT) {
        throw halt;
      }
      runs++;
      gaps.add(UNREPEATABLE);
    }
  }

  private static <T> T await(CompletableFuture<T> run) {
    try {
      return run.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Halt halt) {
        throw halt;
      }
      throw e.getCause() instanceof Abandoned abandoned ? abandoned : e;
    }
  }

  private int runAfterFailure() {
    return (int) Math.min(limits.maxRuns(), (long) runs + limits.runsAfterFailure());
  }

  private boolean mayGoOn() {
    return runs < lastRun && cutOff < MOST_CUT_OFF && !isOutOfTime;
  }

  private void launch(long pauseAt) {
    while (!isOver() && planned < Math.min(lastRun, pauseAt) && inFlight.size() < RUNS_IN_FLIGHT) {
      inFlight.add(start(planner.next(planned)));
    }
  }

  private CompletableFuture<Result<E>> start(Attempt attempt) {
    planned++;
    return CompletableFuture.supplyAsync(
        () -> {
          Chooser chooser = new Chooser(attempt.strategy(), /* recording= */ true);
          E ending = subject.run(settings, chooser, /* explained= */ false);
          return new Result<>(attempt, chooser, ending);
        },
        workers);
  }

  /** Returns whether the outcome is a new one. */
  private boolean note(Result<E> result) {
    E ending = result.ending();
    runs++;
    cutOff += ending.wasCutOff() ? 1 : 0;
    gaps.addAll(result.chooser().gaps());
    Schedule schedule = new Schedule(settings, result.chooser().deviations());
    Outcome<E> known = outcomes.get(ending.identity());
    if (known != null) {
      boolean isShorter = schedule.deviations().size() < known.schedule().deviations().size();
      Outcome<E> best = isShorter ? new Outcome<>(ending, schedule, 0) : known;
      outcomes.put(
          ending.identity(), new Outcome<>(best.ending(), best.schedule(), known.runs() + 1));
      return false;
    } else if ((ending.failed() ? failures : outcomes.size() - failures) >= MOST_OUTCOMES) {
      gaps.add("there are more outcomes than the ones listed");
      return false;
    }
    if (ending.failed() && failures++ == 0) {
      lastRun = runAfterFailure();
    }
    outcomes.put(ending.identity(), new Outcome<>(ending, schedule, 1));
    return true;
  }

  /** Ends the search, and makes the runs that shrink and explain its outcomes. */
  public Findings<E> conclude() {
    List<String> reasons = new ArrayList<>();
    boolean isUnfinished = planner.waiting() > 0 || planner.hasDroppedAny() || runs < planned;
    if (cutOff > 0) {
      reasons.add("a run was cut off");
    } else if (isUnfinished && runs < lastRun) {
      reasons.add(
          planner.hasDroppedAny() ? "there are too many orders to keep" : "its time was up");
    } else if (isUnfinished) {
      reasons.add(
          runs < limits.maxRuns()
              ? "it stopped soon after a failure"
              : "there are more orders than " + limits.maxRuns());
    }
    List<CompletableFuture<Outcome<E>>> polished =
        outcomes.values().stream()
            .sorted(
                Comparator.comparing((Outcome<E> it) -> !it.schedule().deviations().isEmpty())
                    .thenComparing(it -> !it.ending().failed()))
            .map(
                outcome ->
                    outcome.schedule().deviations().isEmpty() || outcome.ending().isUndecided()
                        ? CompletableFuture.completedFuture(outcome)
                        : CompletableFuture.supplyAsync(() -> polish(outcome), workers))
            .toList();
    List<Outcome<E>> listed = polished.stream().map(Search::await).toList();
    if (isUnrepeatable) {
      gaps.add(UNREPEATABLE);
    }
    reasons.addAll(gaps);
    return new Findings<>(runs, listed, reasons);
  }

  private Outcome<E> polish(Outcome<E> outcome) {
    try {
      Outcome<E> explained = explainer.explain(outcome);
      if (explained != null) {
        return explained;
      }
      isUnrepeatable = true;
      return outcome;
    } catch (Abandoned abandoned) {
      return outcome;
    }
  }
}
