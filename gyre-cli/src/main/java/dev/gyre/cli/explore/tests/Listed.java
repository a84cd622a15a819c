package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.results.Verdict;
import dev.gyre.cli.explore.runners.Message;
import dev.gyre.cli.explore.runners.TestProgram;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a suite's listing.
 *
 * @param verdict null unless the listing itself settles it, for the {@code reason} given
 * @param dependsOnMachine whether it is a file that a quicker machine may have listed
 */
record Listed(
    TestProgram program,
    int line,
    @Nullable Verdict verdict,
    String reason,
    boolean dependsOnMachine) {
  /** What an adapter has {@code found}. {@code like} is any other program of the search. */
  static Listed of(Message found, TestProgram like) {
    String skip = found.text("skip");
    return new Listed(
        like.of(found.test(), found.text("detail")),
        found.number("line"),
        skip.isEmpty() ? null : Verdict.SKIPPED,
        skip,
        false);
  }

  TestId id() {
    return program.id();
  }
}
