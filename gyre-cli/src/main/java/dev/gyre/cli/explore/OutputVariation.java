package dev.gyre.cli.explore;

import dev.gyre.sim.internal.schedule.Chooser;
import org.jspecify.annotations.Nullable;

/**
 * Notices a program that prints what a real service makes up, such as a row's number. Each run of
 * it would be an outcome of its own, which could never be repeated, shrunk or explained.
 */
final class OutputVariation {
  private @Nullable ProgramEnding first;
  private @Nullable Boolean varies;

  /** Only the first two runs decide, since an outcome must keep its identity through a search. */
  synchronized ProgramEnding allowFor(ProgramEnding ending, Chooser chooser) {
    if (first == null) {
      first = ending;
    } else if (varies == null) {
      varies =
          chooser.deviations().isEmpty()
              && first.exitCode() == ending.exitCode()
              && !first.identity().equals(ending.identity());
    }
    if (varies == null || !varies) {
      return ending;
    }
    chooser.admitOfRun(
        "the output differs from run to run, so only exit codes tell outcomes apart");
    return ending.withVaryingOutput();
  }
}
