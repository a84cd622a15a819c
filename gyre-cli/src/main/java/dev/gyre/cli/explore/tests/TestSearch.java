package dev.gyre.cli.explore.tests;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.results.Failure;
import dev.gyre.cli.explore.results.Retry;
import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.results.TestResult;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.runners.Company;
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
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search of one test, a few runs at a time. One thread at a time may use it. */
final class TestSearch {
  private static final int RUNS_PER_TURN = 8;
  private static final String NO_TIME = "the time was up before it had a verdict";

  private final Job job;
  private final Listed listed;
  private final SavedFailures saved;
  private final ExploredTest.Ledger ledger = new ExploredTest.Ledger();
  private final List<Retry> retries = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private TestProgram program;
  private @Nullable Search<TestEnding> search;
  private @Nullable TestResult result;
  private int otherRuns;
  private boolean hasFailed;
  private long nanosAtDiscovery;

  /** Why a failure in the usual order may come from the test's being alone; empty if it cannot. */
  private String doubtOfCompany = "";

  TestSearch(Job job, Listed listed, SavedFailures saved) {
    this.job = job;
    this.listed = listed;
    this.saved = saved;
    program = listed.program();
    if (listed.verdict() != null) {
      settle(listed.verdict(), listed.reason(), 0);
    }
  }

  /** Null until the search is over. */
  @Nullable TestResult result() {
    return result;
  }

  boolean hasSavedFailures() {
    return !saved.of(listed.id()).isEmpty();
  }

  /** The lowest goes next. Time spent since the test last showed anything new counts most. */
  long staleness() {
    long nanos = ledger.nanos.get();
    return nanos / 4 + (nanos - nanosAtDiscovery);
  }

  /** The first turn is enough for a verdict. */
  void takeTurn() {
    try {
      if (search == null) {
        begin();
      } else {
        int discoveries = search.discoveries();
        search.advance(RUNS_PER_TURN, this::mayGoOn);
        if (search.discoveries() > discoveries) {
          nanosAtDiscovery = ledger.nanos.get();
        }
      }
      if (search != null && hasFailed) {
        search.advance(Limits.ENDLESS, this::mayGoOn);
      }
      if (search != null && search.isOver()) {
        finish();
      }
    } catch (Abandoned abandoned) {
      settle(failures.isEmpty() ? Verdict.NOT_EXPLORED : Verdict.RACES, NO_TIME, 0);
    }
  }

  /** Gives the verdict on what has been found so far. */
  TestResult finish() {
    if (result == null && search == null) {
      settle(Verdict.NOT_EXPLORED, NO_TIME, 0);
    } else if (search != null) {
      judge(search.conclude());
    }
    return requireNonNull(result);
  }

  private boolean mayGoOn(int runs, int outcomes, int failing) {
    hasFailed = failing > 0;
    return job.budget().lasts();
  }

  private void begin() {
    saved.of(listed.id()).forEach(this::retry);
    Search<TestEnding> alone = searchOf(program);
    TestEnding usual = alone.begin();
    if (usual.kind() == TestEnding.Kind.SKIPPED) {
      settle(Verdict.SKIPPED, "it skips itself", 1);
    } else if (usual.isUndecided()) {
      settle(Verdict.NOT_EXPLORED, usual.doubt(), 1);
    } else if (usual.failed() && findCompany()) {
      otherRuns++;
    } else {
      search = alone;
      hasFailed = usual.failed();
    }
    if (search != null && !hasFailed && !failures.isEmpty()) {
      settle(Verdict.RACES, "a saved failure settled it", 1);
    }
    nanosAtDiscovery = ledger.nanos.get();
  }

  /** Takes up the search in the least company in which the test passes, if there is one. */
  private boolean findCompany() {
    List<Company> companies = job.project().runner().companies();
    for (Company company :
        companies.subList(1, listed.id().path().isEmpty() ? 1 : companies.size())) {
      Search<TestEnding> accompanied = searchOf(program.in(company));
      TestEnding usual = accompanied.begin();
      if (usual.passed()) {
        program = program.in(company);
        search = accompanied;
        return true;
      }
      otherRuns++;
      if (!usual.failed()) {
        doubtOfCompany = usual.isUndecided() ? usual.doubt() : "it skips itself";
        break;
      }
    }
    return false;
  }

  private Search<TestEnding> searchOf(TestProgram test) {
    return new Search<>(
        new ExploredTest(job, test, ledger), job.settings(), job.limits(), job.runs().workers());
  }

  private void retry(SavedFailures.Saved failure) {
    ExploredTest test = new ExploredTest(job, program.in(failure.program().company()), ledger);
    otherRuns++;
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

  private void judge(Findings<TestEnding> findings) {
    Judgement judgement =
        Judgement.of(
            findings, ledger.outside, doubtOfCompany, job.budget().lasts(), this::failsForReal);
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
    String reason =
        Stream.of(judgement.reason(), company)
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

  private boolean failsForReal(TestError simulated) {
    try {
      return RealRun.confirms(job, program, simulated);
    } catch (Abandoned abandoned) {
      return false;
    }
  }

  private void settle(Verdict verdict, String reason, int runs) {
    search = null;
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
