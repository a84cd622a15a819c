package dev.gyre.cli.explore.tests;

import dev.gyre.cli.explore.runners.Project;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Limits;
import java.util.List;
import java.util.function.Supplier;

/**
 * What all the searches of one command share.
 *
 * @param programs gives a fresh program with this process's environment and rights
 * @param flags Node's flags on the command line
 * @param files those that the user named, relative to the project
 * @param limits those of each test's search
 * @param splitsWrites whether a read may end inside a write
 * @param needsTraces whether a report will show each failure's trace
 */
public record Job(
    Project project,
    List<String> flags,
    List<String> files,
    Supplier<NodeOptions> programs,
    SearchedRuns runs,
    Budget budget,
    Settings settings,
    Limits limits,
    boolean splitsWrites,
    boolean needsTraces) {}
