package dev.gyre.cli.report;

import static dev.gyre.cli.report.Words.count;
import static java.util.stream.Collectors.joining;

import dev.gyre.cli.explore.results.Verdict;
import java.util.Locale;
import java.util.stream.Stream;

/** A report for a terminal: a line for each test, then the failures, then the sum. */
final class ReportText {
  private ReportText() {}

  static String write(Report report) {
    StringBuilder text = new StringBuilder();
    for (Report.Test test : report.tests()) {
      String runs = test.runs() == 0 ? "" : " (" + count(test.runs(), "run") + ")";
      line(
          text, signOf(test.verdict()) + " " + test.name() + runs + " " + test.verdictWithReason());
      test.saved().forEach(saved -> line(text, "    Saved as " + saved));
    }
    for (Report.Test test : report.tests()) {
      for (Cause cause : test.failures()) {
        text.append('\n');
        line(
            text,
            "✖ %s: FAILS in %,d of %s"
                .formatted(test.name(), cause.runs(), count(test.runs(), "run")));
        CauseText.whole(cause).lines().forEach(it -> line(text, ("  " + it).stripTrailing()));
      }
    }
    text.append('\n');
    report.problems().forEach(problem -> line(text, "Incomplete: " + problem));
    line(text, summary(report));
    return text.toString();
  }

  static String summary(Report report) {
    String verdicts =
        Stream.of(Verdict.values())
            .filter(verdict -> report.count(verdict) > 0)
            .map(verdict -> " " + heading(verdict) + ": " + report.count(verdict) + ".")
            .collect(joining());
    return String.format(
        Locale.ROOT,
        "%s%s in %s and %.1f s.%s%s",
        report.shards() == 1 ? "" : "Shard %d of %d: ".formatted(report.shard(), report.shards()),
        count(report.tests().size(), "test"),
        count(report.tests().stream().mapToLong(Report.Test::runs).sum(), "run"),
        report.millis() / 1000.0,
        verdicts,
        report.note().isEmpty() ? "" : " " + report.note());
  }

  private static String heading(Verdict verdict) {
    return switch (verdict) {
      case PASSES -> "Pass in every order";
      case PASSES_IN_THOSE_TRIED -> "Pass in those tried";
      case RACES -> "Race";
      case ALWAYS_FAILS -> "Always fail";
      case NOT_EXPLORED -> "Not explored";
      case SKIPPED -> "Skipped";
    };
  }

  static String signOf(Verdict verdict) {
    return switch (verdict) {
      case PASSES, PASSES_IN_THOSE_TRIED -> "✔";
      case RACES, ALWAYS_FAILS -> "✖";
      case NOT_EXPLORED -> "?";
      case SKIPPED -> "-";
    };
  }

  private static void line(StringBuilder text, String line) {
    text.append(Words.oneLine(line)).append('\n');
  }
}
