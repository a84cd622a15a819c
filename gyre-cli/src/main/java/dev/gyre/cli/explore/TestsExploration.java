package dev.gyre.cli.explore;

import dev.gyre.cli.explore.Exploration.Conclusion;
import dev.gyre.cli.explore.results.SuiteResult;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.tests.Job;
import dev.gyre.cli.explore.tests.SuiteSearch;
import dev.gyre.sim.internal.search.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** {@code gyre explore --test}. */
final class TestsExploration {
  static final Duration DEFAULT_BUDGET = Duration.ofMinutes(5);
  private static final int RUNS_AFTER_FAILURE = 20;

  private TestsExploration() {}

  static Conclusion carryOut(Exploration asked) throws IOException {
    Job job = jobOf(asked);
    Path schedules =
        Objects.requireNonNullElse(
            asked.search().schedules, job.project().folder().resolve(".gyre/schedules"));
    Limits limits = asked.limits();
    SuiteResult suite;
    try (ProgressLine progress = new ProgressLine()) {
      suite =
          new SuiteSearch(job, progress::show).run(schedules, limits.shard() + 1, limits.shards());
    }
    asked.reports().write(new SuiteReport(suite).toReport(asked.settings()));
    Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
    suite.tests().forEach(test -> verdicts.add(test.verdict()));
    verdicts.remove(Verdict.SKIPPED);
    return new Conclusion(
        suite.anyFailed(),
        verdicts.equals(Set.of(Verdict.NOT_EXPLORED)) ? "no test could be explored" : null);
  }

  private static Job jobOf(Exploration asked) throws IOException {
    SearchOptions search = asked.search();
    TestArguments given = TestArguments.of(asked.run(), search.runner);
    int maxRuns = asked.limits().maxRuns();
    return new Job(
        given.project(),
        given.flags(),
        given.files(),
        () -> asked.programs().get().flags(List.of()),
        asked.runs(),
        asked.budget(),
        asked.settings(),
        new Limits(maxRuns, search.keepGoing ? maxRuns : RUNS_AFTER_FAILURE, 0, 1),
        search.splitsWrites,
        asked.reports().needsTraces());
  }
}
