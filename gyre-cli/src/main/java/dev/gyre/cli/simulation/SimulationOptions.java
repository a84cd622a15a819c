package dev.gyre.cli.simulation;

import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.program.RunOptions;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that put one run on the simulated backend. */
public final class SimulationOptions {
  @Option(
      names = "--virtual-time",
      description = "Simulate the clock, pool and network, and write files to a new folder.")
  boolean virtualTime;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed Math.random and random bytes. Implies --virtual-time. The default is 0.")
  @Nullable Long seed;

  @Option(
      names = "--faults",
      description = "Fail some file requests and reset some connections. Implies --virtual-time.")
  boolean faults;

  @Option(
      names = "--replay",
      paramLabel = "SCHEDULE",
      description = "Repeat an order that \"gyre explore\" saved.")
  @Nullable Path replay;

  @Mixin ServiceOptions services = new ServiceOptions();

  /** Null unless the run is simulated. */
  private @Nullable WrittenFiles written;

  public NodeOptions applyTo(RunOptions run) {
    NodeOptions options = run.toNodeOptions();
    if (!virtualTime && seed == null && !faults && replay == null && !services.isGiven()) {
      return options;
    } else if (run.backend != null) {
      throw run.usageError("a simulated run has a backend of its own, and takes no --backend");
    } else if (replay == null) {
      long chosen = seed == null ? 0 : seed;
      Settings settings =
          new Settings(run.profile, chosen, Settings.DEFAULT_MAX_DELAY_MILLIS, faults);
      accompany(
          run,
          SimulatedProgram.steer(
              options,
              settings,
              faults ? Strategy.faulting(chosen) : Strategy.replaying(List.of())));
      return options;
    }
    SavedSchedule schedule = ScheduleFile.read(replay);
    Settings settings = schedule.settings();
    if ((seed != null && seed != settings.seed())
        || (faults && !settings.faults())
        || (run.profile != Profile.NODE24 && run.profile != settings.profile())) {
      throw run.usageError(replay + " was made with another --seed, --faults or --profile");
    }

    TestProgram test = ScheduleFile.testOf(schedule, replay);
    if (test == null) {
      accompany(run, SimulatedProgram.replay(options, schedule));
      return options;
    } else if (!run.arguments.isEmpty()) {
      throw run.usageError(replay + " names the test that it runs, and takes no FILE");
    }
    try {
      accompany(run, SimulatedProgram.replay(options, schedule, test, test.projectNear(replay)));
      return options;
    } catch (IOException e) {
      throw ScheduleFile.unusable(String.valueOf(e.getMessage()));
    }
  }

  /** Gives the run its real services, and sees to them and its files when the process ends. */
  private void accompany(RunOptions run, SimulatedBackend backend) {
    backend.reach(services.openUntilExit(run, replay));
    written = WrittenFiles.keepAtExit(backend.leftovers());
  }

  /** For signals that have been set to kill the process, which then runs no shutdown hook. */
  public void keepFilesIfKilled() {
    if (written != null) {
      written.keepIfKilled();
    }
  }
}
