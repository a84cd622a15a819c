package dev.gyre.cli.explore.tests;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.Failure;
import dev.gyre.cli.explore.results.Retry;
import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.results.TestResult;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.runners.Company;
import dev.gyre.cli.explore.runners.Message;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.trace.ReplayTrace;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.search.Abandoned;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Recheck;
import dev.gyre.sim.internal.search.Search;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search of one test, a few runs at a time. One thread at a time may use it. */
final class TestSearch {
  private static final int RUNS_PER_TURN = 8;
  private static final String NO_TIME = "the time was up before it had a verdict";
  private static final String SETTLED = "a saved failure settled it";

  private final Job job;
  private final Listed listed;
  private final SavedFailures saved;
  private final ExploredTest.Ledger ledger = new ExploredTest.Ledger();
  private final List<Retry> retries = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final Map<TestId, TestSearch> subtests = new LinkedHashMap<>();
  private final boolean isSubtest;

  /** Null before the first turn, and once there is a result. */
  private @Nullable Footing footing;

  private @Nullable TestResult result;
  private boolean needsCompany;
  private boolean hasFailed;
  private int rechecks;
  private long nanosAtDiscovery;

  TestSearch(Job job, Listed listed, SavedFailures saved, boolean isSubtest) {
    this.job = job;
    this.listed = listed;
    this.saved = saved;
    this.isSubtest = isSubtest;
    if (listed.verdict() != null) {
      settle(listed.verdict(), listed.reason(), 0);
    }
  }

  /** Null until the search is over. */
  @Nullable TestResult result() {
    return result;
  }

  boolean hasSavedFailures() {
    TestId id = listed.id();
    return saved.all().stream()
        .map(failure -> failure.program().id())
        .anyMatch(failed -> failed.equals(id) || failed.isWithin(id));
  }

  /** The lowest goes next. Time spent since the test last showed anything new counts most. */
  long staleness() {
    long nanos = ledger.nanos.get();
    return needsCompany ? 0 : nanos / 4 + (nanos - nanosAtDiscovery);
  }

  /**
   * Makes some runs, and gives the subtests that they came upon. The first turn is the shortest.
   */
  List<TestSearch> takeTurn() {
    try {
      if (footing == null) {
        begin();
      } else if (needsCompany) {
        needsCompany = false;
        standOn(footing.findCompany(job, ledger));
      } else {
        advance(footing.search(), RUNS_PER_TURN);
      }
      if (footing != null && hasFailed) {
        advance(footing.search(), Limits.ENDLESS);
      }
      if (footing != null && !needsCompany && footing.search().isOver()) {
        judge(footing);
      }
    } catch (Abandoned abandoned) {
      giveUp();
    }
    return newSubtests();
  }

  /** Gives the verdict on what has been found so far, and then those of the subtests. */
  Stream<TestResult> finish() {
    if (footing != null && !needsCompany) {
      judge(footing);
    } else if (result == null) {
      giveUp();
    }
    return Stream.concat(
        Stream.of(requireNonNull(result)), subtests.values().stream().flatMap(TestSearch::finish));
  }

  private void giveUp() {
    if (failures.isEmpty()) {
      TestError error = footing == null ? null : footing.usual().error();
      String seen = error == null ? "" : ", though alone it fails: " + error.headline();
      settle(Verdict.NOT_EXPLORED, NO_TIME + seen, footing == null ? 0 : 1);
    } else {
      settle(Verdict.RACES, SETTLED, 0);
    }
  }

  private void advance(Search<TestEnding> search, int runs) {
    int discoveries = search.discoveries();
    search.advance(
        runs,
        (made, outcomes, failing) -> {
          hasFailed = failing > 0;
          return job.budget().lasts();
        });
    if (search.discoveries() > discoveries) {
      nanosAtDiscovery = ledger.nanos.get();
    }
  }

  private void begin() {
    saved.of(listed.id()).forEach(this::retry);
    Footing alone = Footing.begin(job, listed.program(), ledger);
    TestEnding usual = alone.usual();
    // Without the earlier subtests, a parent may never come to this one.
    needsCompany = usual.failed() || (isSubtest && usual.isUndecided() && !usual.wasCutOff());
    footing = alone;
    if (!needsCompany) {
      standOn(alone);
    }
  }

  private void standOn(Footing found) {
    footing = found;
    hasFailed = found.usual().failed();
    nanosAtDiscovery = ledger.nanos.get();
    if (found.usual().kind() == TestEnding.Kind.SKIPPED) {
      settle(Verdict.SKIPPED, "it skips itself", 1);
    } else if (found.usual().isUndecided()) {
      settle(Verdict.NOT_EXPLORED, found.usual().doubt(), 1);
    } else if (!hasFailed && !failures.isEmpty()) {
      settle(Verdict.RACES, SETTLED, 1);
    }
  }

  private List<TestSearch> newSubtests() {
    List<TestSearch> added = new ArrayList<>();
    for (Message found : ledger.subtests) {
      if (!subtests.containsKey(found.test())) {
        added.add(new TestSearch(job, Listed.of(found, listed.program()), saved, true));
        subtests.put(found.test(), added.getLast());
      }
    }
    return added;
  }

  private void retry(SavedFailures.Saved failure) {
    ExploredTest test =
        new ExploredTest(job, listed.program().in(failure.program().company()), ledger);
    rechecks++;
    try {
      Recheck<TestEnding> recheck = Recheck.of(test, failure.schedule());
      Outcome<TestEnding> outcome = recheck.outcome();
      String obstacles = recheck.verdict().reason();
      if (outcome.ending().failed()) {
        retries.add(new Retry(failure.path(), Retry.Status.STILL_FAILS, obstacles));
        if (!outcome.schedule().isUsual()) {
          failures.add(failureOf(test, outcome, failure.schedule(), failure.path()));
        }
      } else if (outcome.ending().passed()) {
        Retry.Status status =
            obstacles.isEmpty() ? Retry.Status.NOW_PASSES : Retry.Status.NO_LONGER_POSSIBLE;
        retries.add(new Retry(failure.path(), status, obstacles));
      }
    } catch (Halt misfit) {
      retries.add(new Retry(failure.path(), Retry.Status.NO_LONGER_POSSIBLE, misfit.getMessage()));
    }
  }

  private void judge(Footing ground) {
    TestProgram program = ground.program();
    Findings<TestEnding> findings = ground.search().conclude();
    Judgement judgement =
        Judgement.of(
            findings,
            ledger.outside,
            ground.doubtOfCompany(),
            job.budget().lasts(),
            error -> RealRun.confirms(job, program, error));
    failures.clear();
    for (Outcome<TestEnding> outcome : judgement.failures()) {
      TestError error = requireNonNull(outcome.ending().error());
      SavedSchedule schedule = outcome.account().saved().withTest(program.text());
      Path path =
          saved.save(
              program,
              schedule,
              Stream.concat(Stream.of(error.headline()), outcome.account().sentences().stream())
                  .toList(),
              outcome.ending().recording());
      failures.add(failureOf(new ExploredTest(job, program, ledger), outcome, schedule, path));
    }
    String company =
        program.company() == Company.NONE ? "" : "it fails alone, so the tests before it ran first";
    String parts = ledger.subtests.isEmpty() ? "" : "its subtests have verdicts of their own";
    String reason =
        Stream.of(judgement.reason(), company, parts)
            .filter(it -> !it.isEmpty())
            .collect(Collectors.joining("; "));
    settle(judgement.verdict(), reason, findings.runs());
  }

  private Failure failureOf(
      ExploredTest test, Outcome<TestEnding> outcome, SavedSchedule schedule, Path path) {
    String trace =
        job.needsTraces() ? ReplayTrace.of(test, schedule, listed.id().file(), job.runs()) : "";
    return new Failure(
        requireNonNull(outcome.ending().error()),
        outcome.account().savedAs(schedule),
        path,
        outcome.runs(),
        trace);
  }

  private void settle(Verdict verdict, String reason, int runs) {
    int otherRuns = rechecks + (footing == null ? 0 : footing.runsElsewhere());
    footing = null;
    result =
        new TestResult(
            listed.id(),
            listed.line(),
            verdict,
            reason,
            runs + otherRuns,
            Duration.ofNanos(ledger.nanos.get()),
            verdict.isFailure() ? List.copyOf(failures) : List.of(),
            List.copyOf(retries));
  }
}
