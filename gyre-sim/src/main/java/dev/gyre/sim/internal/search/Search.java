package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Frontier.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under one schedule after another. It tries them all while that can be done within
 * the limit; otherwise every third run is a random sample.
 *
 * <p>Runs overlap, but their results are taken in the order in which they were planned, so the
 * findings depend on the seed alone, never on the number of cores.
 */
public final class Search<E extends Ending> {
  private static final int RUNS_IN_FLIGHT = 32;
  private static final int MOST_OUTCOMES = 50;
  private static final int MOST_CUT_OFF = 3;
  private static final int SAMPLE_EVERY = 3;
  private static final String UNREPEATABLE =
      "the program does not repeat itself under one schedule, so a replay may differ";

  /** Hears how far a search has come. */
  public interface Progress {
    /** Returns whether there is time to go on. */
    boolean update(int runs, int outcomes, int failures);
  }

  private record Result<E>(@Nullable Plan plan, Chooser chooser, E ending) {}

  private final Subject<E> subject;
  private final Settings settings;
  private final Limits limits;
  private final Executor workers;
  private final Frontier frontier;
  private final SplittableRandom samples;
  private final Map<Object, Outcome<E>> outcomes = new LinkedHashMap<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final ArrayDeque<CompletableFuture<Result<E>>> inFlight = new ArrayDeque<>();
  private long openChoices;
  private int planned;
  private int runs;
  private int lastRun;
  private int failures;
  private int cutOff;
  private boolean isOutOfTime;

  public Search(Subject<E> subject, Settings settings, Limits limits, Executor workers) {
    this.subject = subject;
    this.settings = settings;
    this.limits = limits;
    this.workers = workers;
    frontier = new Frontier(limits, settings.seed());
    samples = new SplittableRandom(Chooser.mix(settings.seed(), limits.shard()));
    lastRun = limits.maxRuns();
  }

  /** Throws the {@link Halt} of a program that cannot be simulated. */
  public Findings<E> run(Progress progress) {
    try {
      Result<E> usual = attempt(null, Strategy.replaying(List.of()));
      planned++;
      openChoices =
          usual.chooser().choices().stream().filter(at -> !at.alternatives().isEmpty()).count();
      frontier.expand(null, usual.chooser(), note(usual));
      cutOff = usual.ending().wasCutOff() ? MOST_CUT_OFF : 0;
      for (launch(); !inFlight.isEmpty() && mayGoOn(); launch()) {
        absorb(inFlight.remove());
        if (failures > 0 && frontier.size() < limits.runsAfterFailure()) {
          lastRun = runAfterFailure(); // The end is in sight.
        }
        isOutOfTime = !progress.update(runs, outcomes.size(), failures);
      }
      return conclude();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Halt halt) {
        throw halt;
      }
      throw e;
    } finally {
      abandonRunsInFlight();
    }
  }

  private void absorb(CompletableFuture<Result<E>> run) {
    try {
      Result<E> result = run.join();
      boolean isNew = note(result);
      if (result.plan() != null && !result.ending().wasCutOff()) {
        frontier.expand(result.plan(), result.chooser(), isNew);
      }
    } catch (CompletionException e) {
      if (!isMisfit(e.getCause())) {
        throw e;
      }
      runs++;
      gaps.add(UNREPEATABLE);
    }
  }

  private static boolean isMisfit(@Nullable Throwable failure) {
    return failure instanceof Halt halt && halt.reason() == Halt.Reason.MISFIT;
  }

  private int runAfterFailure() {
    return (int) Math.min(limits.maxRuns(), (long) runs + limits.runsAfterFailure());
  }

  private boolean mayGoOn() {
    return runs < lastRun && cutOff < MOST_CUT_OFF && !isOutOfTime;
  }

  private void launch() {
    while (mayGoOn()
        && planned < lastRun
        && inFlight.size() < RUNS_IN_FLIGHT
        && frontier.size() > 0) {
      boolean canFinish =
          frontier.size() <= limits.maxRuns() - planned && !frontier.hasOverflowed();
      Plan plan;
      if (canFinish) {
        plan = planned % 2 == 0 ? frontier.nextNeeded() : frontier.nextLikeliest();
      } else {
        plan = planned % SAMPLE_EVERY == 0 ? null : frontier.nextLikeliest();
      }
      Strategy strategy =
          plan == null
              ? new Sampler(samples.split(), openChoices)
              : Strategy.replaying(plan.deviations());
      inFlight.add(CompletableFuture.supplyAsync(() -> attempt(plan, strategy), workers));
      planned++;
    }
  }

  private Result<E> attempt(@Nullable Plan plan, Strategy strategy) {
    Chooser chooser = new Chooser(strategy, /* recording= */ true);
    return new Result<>(plan, chooser, subject.run(settings, chooser, /* explained= */ false));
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

  private Findings<E> conclude() {
    List<String> reasons = new ArrayList<>();
    boolean isUnfinished = frontier.size() > 0 || frontier.hasOverflowed() || !inFlight.isEmpty();
    if (cutOff > 0) {
      reasons.add("a run was cut off");
    } else if (isUnfinished && isOutOfTime) {
      reasons.add("its time was up");
    } else if (isUnfinished) {
      reasons.add(
          runs < limits.maxRuns()
              ? "it stopped soon after a failure"
              : "there are more orders than " + limits.maxRuns());
    }
    abandonRunsInFlight();
    List<CompletableFuture<Outcome<E>>> polished =
        outcomes.values().stream()
            .sorted(
                Comparator.comparing((Outcome<E> it) -> !it.schedule().deviations().isEmpty())
                    .thenComparing(it -> !it.ending().failed()))
            .map(outcome -> CompletableFuture.supplyAsync(() -> polish(outcome), workers))
            .toList();
    List<Outcome<E>> listed = polished.stream().map(CompletableFuture::join).toList();
    if (listed.stream().anyMatch(Search::isUnexplained)) {
      gaps.add(UNREPEATABLE);
    }
    reasons.addAll(gaps);
    return new Findings<>(runs, listed, reasons);
  }

  private static boolean isUnexplained(Outcome<?> outcome) {
    return !outcome.schedule().deviations().isEmpty() && outcome.ending().explanation().isEmpty();
  }

  private void abandonRunsInFlight() {
    inFlight.forEach(run -> run.cancel(false));
    inFlight.clear();
  }

  /** Shrinks and explains. The last run also proves that the schedule repeats its outcome. */
  private Outcome<E> polish(Outcome<E> outcome) {
    List<Deviation> deviations = outcome.schedule().deviations();
    Object identity = outcome.ending().identity();
    if (deviations.isEmpty()) {
      return outcome;
    } else if (!outcome.ending().wasCutOff()) {
      deviations = new Shrinker(subject, settings, identity).shrink(deviations);
    }
    Chooser chooser = new Chooser(Strategy.replaying(deviations), /* recording= */ false);
    try {
      E ending = subject.run(settings, chooser, /* explained= */ true);
      return ending.identity().equals(identity)
          ? new Outcome<>(ending, new Schedule(settings, deviations), outcome.runs())
          : outcome;
    } catch (Halt halt) {
      if (!isMisfit(halt)) {
        throw halt;
      }
      return outcome;
    }
  }
}
