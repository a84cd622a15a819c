package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestId;
import dev.gyre.cli.explore.results.Verdict;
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
  TestId id() {
    return program.id();
  }
}
