package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.results.TestError;
import dev.gyre.sim.internal.search.Ending;
import dev.gyre.sim.internal.services.Recording;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one run of a test ended.
 *
 * @param error null unless it failed
 * @param doubt why the run is undecided; otherwise empty
 * @param dialled the TCP ports that it connected to
 * @param recording what its real services said, if it had any
 */
record TestEnding(
    Kind kind,
    @Nullable TestError error,
    String doubt,
    boolean wasCutOff,
    Set<Integer> dialled,
    @Nullable Recording recording)
    implements Ending {
  enum Kind {
    PASSED,
    SKIPPED,
    FAILED,
    UNDECIDED
  }

  static TestEnding undecided(String doubt, boolean wasCutOff) {
    return new TestEnding(Kind.UNDECIDED, null, doubt, wasCutOff, Set.of(), null);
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
