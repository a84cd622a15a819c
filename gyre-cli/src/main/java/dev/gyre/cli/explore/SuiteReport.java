package dev.gyre.cli.explore;

import static java.util.stream.Collectors.joining;

import dev.gyre.cli.explore.results.Failure;
import dev.gyre.cli.explore.results.Retry;
import dev.gyre.cli.explore.results.SuiteResult;
import dev.gyre.cli.explore.results.TestError;
import dev.gyre.cli.explore.results.TestResult;
import dev.gyre.cli.report.Cause;
import dev.gyre.cli.report.Causes;
import dev.gyre.cli.report.Commands;
import dev.gyre.cli.report.Groups;
import dev.gyre.cli.report.Report;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Makes the report of a project's tests. Its paths start from the working directory. */
final class SuiteReport {
  private final Path here = Path.of("").toAbsolutePath();
  private final SuiteResult suite;

  SuiteReport(SuiteResult suite) {
    this.suite = suite;
  }

  Report toReport(Settings settings) {
    String note =
        switch (suite.end()) {
          case FINISHED -> "";
          case OUT_OF_TIME -> "The budget was used up.";
          case INTERRUPTED -> "The search was interrupted.";
        };
    return new Report(
        Report.describe(suite.runner(), settings),
        suite.shard(),
        suite.shards(),
        suite.elapsed().toMillis(),
        note,
        List.of(),
        suite.tests().stream().map(this::toTest).toList());
  }

  private Report.Test toTest(TestResult test) {
    return new Report.Test(
        shown(suite.project().resolve(test.id().file())),
        test.line(),
        test.id().title(),
        test.verdict(),
        test.reason(),
        test.runs(),
        test.time().toMillis(),
        Groups.byCause(test.failures(), Failure::account).stream().map(this::toCause).toList(),
        test.retries().stream().map(this::describe).toList());
  }

  private Cause toCause(List<Failure> group) {
    Failure first = group.getFirst();
    return new Causes(first.account(), here)
        .toCause(
            group.stream()
                .map(failure -> whole(failure.error()))
                .collect(joining("\n\nOr, in other runs: ")),
            group.stream().mapToInt(Failure::runs).sum(),
            shown(first.savedAt()),
            Commands.of(shown(first.savedAt()), List.of()),
            first.trace());
  }

  private static String whole(TestError error) {
    String start =
        (error.within().isEmpty() ? "" : "In " + error.within() + ": ")
            + (error.name().isEmpty() ? "" : error.name() + ": ");
    Stream<String> frames =
        error.frames().stream()
            .filter(
                frame ->
                    !frame.matches(".*[ (](node:|<anonymous>\\)).*") && !Causes.isOfRunner(frame));
    return start
        + error.message().stripTrailing()
        + frames.map(frame -> "\n    " + frame).collect(joining());
  }

  private String describe(Retry retry) {
    Rerun.Status status =
        switch (retry.status()) {
          case STILL_FAILS -> Rerun.Status.FAILS;
          case NOW_PASSES -> Rerun.Status.PASSES;
          case NO_LONGER_POSSIBLE -> Rerun.Status.IMPOSSIBLE;
        };
    List<String> obstacles =
        retry.reason().isEmpty() ? List.of() : List.of(retry.reason().replaceFirst("\\.$", ""));
    return shown(retry.schedule()) + ": " + new Rerun.Verdict(status, true, obstacles).sentence();
  }

  private String shown(Path path) {
    return (path.startsWith(here) || path.startsWith(suite.project())
            ? here.relativize(path)
            : path)
        .toString();
  }
}
