package dev.gyre.cli.report;

import static java.util.stream.Collectors.joining;

import dev.gyre.cli.explore.results.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the reports of a search's shards together, and notes whatever is missing from the whole. */
final class Shards {
  /** A test that several shards searched gets the first of these that any gave. */
  private static final List<Verdict> WORST_FIRST =
      List.of(
          Verdict.RACES,
          Verdict.ALWAYS_FAILS,
          Verdict.NOT_EXPLORED,
          Verdict.PASSES_IN_THOSE_TRIED,
          Verdict.PASSES,
          Verdict.SKIPPED);

  private static final int MOST_NAMED = 20;

  private record Part(Path file, Report report) {}

  private final SortedMap<Integer, Part> parts = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();

  void add(Path file) {
    Report report;
    try {
      report = ReportJson.read(file);
    } catch (IOException unusable) {
      problems.add(String.valueOf(unusable.getMessage()));
      return;
    }
    Part first = parts.isEmpty() ? new Part(file, report) : parts.firstEntry().getValue();
    if (!report.search().equals(first.report().search())
        || report.shards() != first.report().shards()) {
      problems.add(
          "%s is of another search (%s) than %s (%s)"
              .formatted(file, describe(report), first.file(), describe(first.report())));
      return;
    }
    Part twin = parts.putIfAbsent(report.shard(), new Part(file, report));
    if (twin != null) {
      problems.add("%s and %s are both shard %d".formatted(twin.file(), file, report.shard()));
    }
  }

  private static String describe(Report report) {
    return report.search() + ", " + Words.count(report.shards(), "shard");
  }

  Report merge() {
    List<Report> reports = parts.values().stream().map(Part::report).toList();
    List<String> all = new ArrayList<>(problems);
    reports.forEach(report -> all.addAll(report.problems()));
    int shards = reports.isEmpty() ? 0 : reports.getFirst().shards();
    IntStream.rangeClosed(1, shards)
        .filter(shard -> !parts.containsKey(shard))
        .limit(MOST_NAMED)
        .forEach(shard -> all.add("shard %d of %d is missing".formatted(shard, shards)));
    Map<List<String>, Report.Test> tests = new LinkedHashMap<>();
    reports.stream()
        .flatMap(report -> report.tests().stream())
        .sorted(Comparator.comparing(Report.Test::file).thenComparingInt(Report.Test::line))
        .forEach(test -> tests.merge(List.of(test.file(), test.title()), test, Shards::combine));
    return new Report(
        reports.isEmpty() ? "" : reports.getFirst().search(),
        1,
        1,
        reports.stream().mapToLong(Report::millis).max().orElse(0),
        reports.stream().map(Report::note).distinct().collect(joining(" ")).strip(),
        all,
        List.copyOf(tests.values()));
  }

  private static Report.Test combine(Report.Test one, Report.Test other) {
    Report.Test worse =
        WORST_FIRST.indexOf(other.verdict()) < WORST_FIRST.indexOf(one.verdict()) ? other : one;
    Map<List<String>, Cause> causes = new LinkedHashMap<>();
    for (Cause cause : Stream.concat(one.failures().stream(), other.failures().stream()).toList()) {
      causes.merge(cause.when(), cause, (kept, same) -> kept.withRuns(kept.runs() + same.runs()));
    }
    return new Report.Test(
        one.file(),
        one.line(),
        one.title(),
        worse.verdict(),
        worse.reason(),
        one.runs() + other.runs(),
        one.millis() + other.millis(),
        List.copyOf(causes.values()),
        Stream.concat(one.saved().stream(), other.saved().stream()).distinct().toList());
  }
}
