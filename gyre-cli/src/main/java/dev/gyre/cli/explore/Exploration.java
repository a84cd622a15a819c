package dev.gyre.cli.explore;

import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.report.ReportOptions;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Limits;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a search of a program and one of tests both start from.
 *
 * @param programs gives a fresh program, as the command line describes it
 */
record Exploration(
    RunOptions run,
    SearchOptions search,
    ReportOptions reports,
    Settings settings,
    Limits limits,
    Supplier<NodeOptions> programs,
    SearchedRuns runs,
    Budget budget) {
  /**
   * What the exit code is to say.
   *
   * @param isBroken whether a legal order fails
   * @param doubt why there is no verdict otherwise, or null if there is one
   */
  record Conclusion(boolean isBroken, @Nullable String doubt) {}
}
