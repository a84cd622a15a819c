package dev.gyre.cli.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.program.RunOptions;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleException;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put one run on the simulated backend. */
public final class SimulationOptions {
  private static final int LONGEST_SCHEDULE_BYTES = 1 << 20;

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

  /** Null unless the run is simulated. */
  private @Nullable WrittenFiles written;

  public NodeOptions applyTo(RunOptions run) {
    NodeOptions options = run.toNodeOptions();
    if (!virtualTime && seed == null && !faults && replay == null) {
      return options;
    } else if (run.backend != null) {
      throw run.usageError("a simulated run has a backend of its own, and takes no --backend");
    } else if (replay == null) {
      long chosen = seed == null ? 0 : seed;
      Settings settings =
          new Settings(run.profile, chosen, Settings.DEFAULT_MAX_DELAY_MILLIS, faults);
      return steer(
          options, settings, faults ? Strategy.faulting(chosen) : Strategy.replaying(List.of()));
    }
    Schedule schedule = read(replay);
    Settings settings = schedule.settings();
    if ((seed != null && seed != settings.seed())
        || (faults && !settings.faults())
        || (run.profile != Profile.NODE24 && run.profile != settings.profile())) {
      throw run.usageError(replay + " was made with another --seed, --faults or --profile");
    }
    return steer(options, settings, Strategy.replaying(schedule.deviations()));
  }

  private NodeOptions steer(NodeOptions options, Settings settings, Strategy strategy) {
    written =
        WrittenFiles.keepAtExit(SimulatedProgram.steer(options, settings, strategy).leftovers());
    return options;
  }

  /** For signals that have been set to kill the process, which then runs no shutdown hook. */
  public void keepFilesIfKilled() {
    if (written != null) {
      written.keepIfKilled();
    }
  }

  private static Schedule read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(LONGEST_SCHEDULE_BYTES + 1);
      if (bytes.length > LONGEST_SCHEDULE_BYTES) {
        throw unusable(file + " is not a schedule: it is longer than 1 MiB");
      }
      return ScheduleText.read(new String(bytes, UTF_8));
    } catch (ScheduleException damage) {
      throw unusable(file + ", " + damage.getMessage());
    } catch (IOException e) {
      throw unusable("cannot read the schedule " + e.getMessage());
    }
  }

  private static RuntimeException unusable(String problem) {
    return new CompletionException(new Halt(Halt.Reason.MISFIT, problem));
  }
}
