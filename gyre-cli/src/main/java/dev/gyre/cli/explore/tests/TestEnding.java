package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.sim.internal.search.Ending;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one run of a test ended.
 *
 * @param error null unless it failed
 * @param doubt why the run is undecided; otherwise empty
 * @param dialled the TCP ports that it connected to
 */
record TestEnding(
    Kind kind, @Nullable TestError error, String doubt, boolean wasCutOff, Set<Integer> dialled)
    implements Ending {
  enum Kind {
    PASSED,
    SKIPPED,
    FAILED,
    UNDECIDED
  }

  static TestEnding undecided(String doubt, boolean wasCutOff) {
    return new TestEnding(Kind.UNDECIDED, null, doubt, wasCutOff, Set.of());
  }

  @Override
  public Object identity() {
    return error == null ? kind : error.cause();
  }

  boolean passed() {
    return kind == Kind.PASSED;
  }

  @Override
  public boolean failed() {
    return kind == Kind.FAILED;
  }

  @Override
  public boolean isUndecided() {
    return kind == Kind.UNDECIDED;
  }
}
