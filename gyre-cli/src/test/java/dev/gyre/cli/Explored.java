package dev.gyre.cli;

import dev.gyre.cli.explore.ExploredProgram;
import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.cli.program.Invocation;
import dev.gyre.cli.program.Launch;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.runtime.SharedEngine;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.services.RealServices;
import java.nio.file.Path;
import java.util.List;

/** Runs Node programs on the simulated backend, in this JVM and on one engine. */
final class Explored {
  private static final SharedEngine ENGINE = new SharedEngine();

  private Explored() {}

  private static ExploredProgram program(Path file, String... flags) {
    Path absolute = file.toAbsolutePath().normalize();
    return new ExploredProgram(
        () ->
            Launch.options(
                    new Invocation(List.of(flags), List.of(absolute.toString())),
                    EventLoop.builder())
                .workingDirectory(absolute.getParent().toString())
                .sharedEngine(ENGINE),
        new SearchedRuns(Traced.PATIENCE, 4096, new Budget(), RealServices.none()));
  }

  static Findings<ProgramEnding> search(
      Path file, Settings settings, int maxRuns, String... flags) {
    try (ExploredProgram program = program(file, flags)) {
      return program.search(
          settings, new Limits(maxRuns, 0, 0, 1), (runs, outcomes, failures) -> true);
    }
  }

  static ProgramEnding run(Path file, SavedSchedule schedule) {
    try (ExploredProgram program = program(file)) {
      Rerun rerun = new Rerun(schedule);
      return program.run(schedule.settings(), rerun.chooser(), rerun.needsStacks());
    }
  }
}
