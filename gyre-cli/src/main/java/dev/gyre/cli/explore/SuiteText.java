package dev.gyre.cli.explore;

import dev.gyre.cli.explore.results.Failure;
import dev.gyre.cli.explore.results.Retry;
import dev.gyre.cli.explore.results.SuiteResult;
import dev.gyre.cli.explore.results.TestResult;
import dev.gyre.cli.explore.results.Verdict;
import java.util.EnumMap;
import java.util.Map;

/** A suite's verdicts, for a person to read. */
final class SuiteText {
  private SuiteText() {}

  static String write(SuiteResult suite) {
    StringBuilder text = new StringBuilder();
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    for (TestResult test : suite.tests()) {
      counts.merge(test.verdict(), 1, Integer::sum);
      text.append(
          "%s:%d %s: %s, in %d runs%s\n"
              .formatted(
                  test.id().file(),
                  test.line(),
                  test.id().title(),
                  test.verdict().words(),
                  test.runs(),
                  test.reason().isEmpty() ? "" : " (" + test.reason() + ")"));
      for (Failure failure : test.failures()) {
        failure.explanation().forEach(line -> text.append("  when ").append(line).append('\n'));
        text.append(failure.error().message().indent(4));
        text.append("  gyre run --replay ").append(failure.savedAt()).append('\n');
      }
      for (Retry retry : test.retries()) {
        text.append("  %s: %s %s\n".formatted(retry.schedule(), retry.status(), retry.reason()));
      }
    }
    return text.append(counts).append('\n').toString();
  }
}
