package dev.gyre.cli.explore.results;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What one {@code gyre explore --test} found.
 *
 * @param runner such as {@code mocha}
 * @param project the absolute folder that the tests' files are relative to
 * @param shard which of the {@code shards} this is, from 1
 * @param tests in the order of their declaration
 */
public record SuiteResult(
    String runner,
    Path project,
    int shard,
    int shards,
    Duration elapsed,
    End end,
    List<TestResult> tests) {
  /** Why the search stopped. */
  public enum End {
    FINISHED,
    OUT_OF_TIME,
    INTERRUPTED
  }

  public boolean anyFailed() {
    return tests.stream().anyMatch(test -> test.verdict().isFailure());
  }
}
