package dev.gyre.cli.simulation;

import dev.gyre.cli.explore.runners.Project;
import dev.gyre.cli.explore.runners.TestProgram;
import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.NodeLocator;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SimulatedPrograms;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.backend.Origin;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Puts a Node program on a simulated backend, and closes its other ways to chance. */
public final class SimulatedProgram {
  /** The exit code when Gyre, rather than the program, has failed. */
  public static final int COULD_NOT_RUN = 2;

  private SimulatedProgram() {}

  /** The backend's {@code exit} is for the caller to call, when the program exits. */
  public static void attach(NodeOptions options, SimulatedBackend backend) {
    SimulatedPrograms.attach(options, backend.simulatedThread())
        .loopFactory(backend::openLoop)
        .stdio(new Piped(options.stdio()));
  }

  /** Runs the program under one strategy. A halt comes out as the cause of its failure. */
  static SimulatedBackend steer(NodeOptions options, Settings settings, Strategy strategy) {
    return steer(
        options, settings, new Chooser(strategy, /* recording= */ false), null, Long.MAX_VALUE);
  }

  /** Repeats a saved order, and says on standard error what has become of it. */
  public static SimulatedBackend replay(NodeOptions options, SavedSchedule schedule) {
    return replay(options, schedule, Long.MAX_VALUE);
  }

  /** The same, but cut off after so many turns of the loop. */
  public static SimulatedBackend replay(
      NodeOptions options, SavedSchedule schedule, long mostTurns) {
    return replay(options, schedule.settings(), new Rerun(schedule), mostTurns);
  }

  /** The same for one test, which is cut off where its search would cut it off. */
  static SimulatedBackend replay(
      NodeOptions options, SavedSchedule schedule, TestProgram test, Project project) {
    Rerun rerun = new Rerun(schedule);
    Patience patience = new Patience(schedule.settings(), rerun.chooser());
    test.start(project, options, rerun.chooser(), patience::graceMillis);
    return replay(options, schedule.settings(), rerun, SearchedRuns.MOST_TURNS);
  }

  private static SimulatedBackend replay(
      NodeOptions options, Settings settings, Rerun rerun, long mostTurns) {
    if (!rerun.needsStacks()) {
      return steer(options, settings, rerun.chooser(), null, mostTurns);
    }
    SimulatedBackend backend =
        steer(options, settings, rerun.chooser(), NodeLocator.attach(options), mostTurns);
    ReplayVerdict.attach(options, rerun, backend);
    return backend;
  }

  private static SimulatedBackend steer(
      NodeOptions options,
      Settings settings,
      Chooser chooser,
      Origin.@Nullable Locator locator,
      long mostTurns) {
    var surroundings =
        new SimulatedBackend.Surroundings(
            new RealFiles(), options.stdio().input(), locator, mostTurns);
    SimulatedBackend backend = new SimulatedBackend(settings, chooser, surroundings);
    attach(options, backend);
    Patience.attach(options, settings, chooser);
    options.onExit(code -> backend.exit());
    return backend;
  }

  /** Whether the halt is the program's own ending, rather than Gyre's failure to run it. */
  public static boolean isOutcome(Halt halt) {
    return halt.reason() == Halt.Reason.WAITS_FOR_EVER || halt.reason() == Halt.Reason.CUT_OFF;
  }

  public static int exitCodeOf(Halt halt) {
    return isOutcome(halt) ? BoundedRun.STOPPED : COULD_NOT_RUN;
  }

  /** Streams that are never terminals, so that a run prints the same wherever it is shown. */
  private record Piped(Stdio streams) implements Stdio {
    @Override
    public void write(int fd, ByteBuffer bytes) {
      streams.write(fd, bytes);
    }

    @Override
    public InputStream input() {
      return streams.input();
    }
  }
}
