package dev.gyre.cli.explore;

import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.report.Cause;
import dev.gyre.cli.report.Causes;
import dev.gyre.cli.report.Commands;
import dev.gyre.cli.report.Groups;
import dev.gyre.cli.report.Report;
import dev.gyre.cli.report.ReportOptions;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.search.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reports the search of a whole program, which CI's formats show as one test.
 *
 * @param schedules where each outcome's is saved
 * @param words Node's flags, the file and its arguments
 * @param doubt why the search has no verdict, if it has none
 */
record ProgramReport(
    Findings<ProgramEnding> findings,
    Limits limits,
    List<String> schedules,
    String file,
    List<String> words,
    @Nullable String doubt,
    Duration elapsed) {
  void write(ReportOptions options, Function<SavedSchedule, String> tracer) throws IOException {
    List<Commands> commands = schedules.stream().map(path -> Commands.of(path, words)).toList();
    List<Integer> failing =
        IntStream.range(0, schedules.size())
            .filter(at -> outcome(at).ending().failed())
            .boxed()
            .toList();
    Map<List<Integer>, Cause> causes = new LinkedHashMap<>();
    for (List<Integer> group : Groups.byCause(failing, at -> outcome(at).account())) {
      Outcome<ProgramEnding> first = outcome(group.getFirst());
      causes.put(
          group,
          new Causes(first.account(), Path.of("").toAbsolutePath())
              .toCause(
                  FindingsText.errorOf(first.ending(), outcome(0).ending()),
                  group.stream().mapToInt(at -> outcome(at).runs()).sum(),
                  schedules.get(group.getFirst()),
                  commands.get(group.getFirst()),
                  options.needsTraces() ? tracer.apply(first.account().saved()) : ""));
    }
    options.write(
        toReport(doubt == null ? List.copyOf(causes.values()) : List.of()),
        options.json
            ? FindingsJson.write(findings, schedules)
            : new FindingsText(findings, commands).write(causes, limits));
  }

  private Report toReport(List<Cause> causes) {
    String name =
        Path.of("").toAbsolutePath().relativize(Path.of(file).toAbsolutePath()).toString();
    Verdict verdict = verdict();
    String reason =
        doubt != null ? doubt : verdict.isFailure() ? "" : String.join("; ", findings.gaps());
    long millis = elapsed.toMillis();
    return new Report(
        Report.describe(name, outcome(0).schedule().settings()),
        limits.shard() + 1,
        limits.shards(),
        millis,
        "",
        List.of(),
        List.of(
            new Report.Test(
                name, 0, name, verdict, reason, findings.runs(), millis, causes, List.of())));
  }

  private Verdict verdict() {
    if (doubt != null) {
      return Verdict.NOT_EXPLORED;
    } else if (!findings.anyFailed()) {
      return findings.isComplete() ? Verdict.PASSES : Verdict.PASSES_IN_THOSE_TRIED;
    }
    return findings.outcomes().stream().allMatch(outcome -> outcome.ending().failed())
        ? Verdict.ALWAYS_FAILS
        : Verdict.RACES;
  }

  private Outcome<ProgramEnding> outcome(int index) {
    return findings.outcomes().get(index);
  }
}
