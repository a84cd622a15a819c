package dev.gyre.cli.explore;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.explore.Exploration.Conclusion;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.cli.report.ReportOptions;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.cli.simulation.ServiceOptions;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.node.runtime.EngineChoice;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Abandoned;
import dev.gyre.sim.internal.search.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "explore",
    description = {
      "Run a program in the other orders that Node allows, and list how it can end.",
      "With --test, do so for each of a project's tests, or those in the FILEs."
    },
    footer = "%nExits with 0 if no order fails, 1 if one does, and 2 if it could not tell.")
public final class ExploreCommand implements Callable<Integer> {
  private static final int OUTPUT_LIMIT_KIB = 4096;

  @Mixin SearchOptions search = new SearchOptions();
  @Mixin ServiceOptions services = new ServiceOptions();
  @Mixin ReportOptions reports = new ReportOptions();
  @Mixin RunOptions run = new RunOptions();
  @Spec @Nullable CommandSpec command;

  @Override
  public Integer call() throws IOException {
    Limits limits = search.limits(run);
    Settings settings = search.settings(run);
    // A bad option shows here, rather than on a thread of the search.
    var unused = EngineChoice.of(run.toNodeOptions(), settings.profile());
    reports.prepare(run.arguments.stream().limit(1).map(Path::of).toList());
    Budget budget = new Budget();
    try (SharedEngine engine = new SharedEngine();
        SearchedRuns runs =
            new SearchedRuns(search.timeout, OUTPUT_LIMIT_KIB, budget, services.toServices(run));
        budget) {
      budget.endOnSignals();
      if (search.time != null || run.isTest()) {
        budget.endAfter(Objects.requireNonNullElse(search.time, TestsExploration.DEFAULT_BUDGET));
      }
      Supplier<NodeOptions> programs = () -> run.toNodeOptions().sharedEngine(engine);
      Exploration asked =
          new Exploration(run, search, reports, settings, limits, programs, runs, budget);
      Conclusion conclusion =
          run.isTest()
              ? TestsExploration.carryOut(asked)
              : new ProgramExploration(asked).carryOut();
      if (conclusion.isBroken()) {
        return 1;
      } else if (conclusion.doubt() != null) {
        return undecided(conclusion.doubt());
      }
      return budget.wasInterrupted() ? undecided("the search was interrupted") : 0;
    } catch (Halt halt) {
      throw new CompletionException(halt);
    } catch (Abandoned abandoned) {
      return undecided("the search was over before its first run");
    }
  }

  private int undecided(String reason) {
    requireNonNull(command).commandLine().getErr().println("gyre: no verdict: " + reason + ".");
    return SimulatedProgram.COULD_NOT_RUN;
  }
}
