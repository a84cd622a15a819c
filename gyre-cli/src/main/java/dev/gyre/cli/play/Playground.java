package dev.gyre.cli.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.cli.explore.ExploredProgram;
import dev.gyre.cli.explore.FindingsJson;
import dev.gyre.cli.explore.ProgramEnding;
import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.simulation.Budget;
import dev.gyre.cli.simulation.SearchedRuns;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.cli.trace.ProgramTrace;
import dev.gyre.loop.Profile;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.SharedEngine;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.ScheduleText;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Abandoned;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.services.RealServices;
import dev.gyre.trace.Trace;
import dev.gyre.trace.TraceFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs typed code in virtual time, one program at a time, so that one program gives one answer.
 * What a program writes stays in the simulation. Safe from any thread.
 */
final class Playground implements AutoCloseable {
  static final int OUTPUT_LIMIT_KIB = 256;
  static final int MOST_ORDERS = 300;

  /** Enough to tell, after each run, whether a small program has other orders. */
  static final int ORDERS_AT_A_GLANCE = 24;

  private static final long MEMORY_BYTES = 128L << 20;

  /** In virtual time an endless interval never sleeps, and would fill the page at once. */
  private static final int MOST_TURNS = 2000;

  private static final String WARM_UP =
      """
      setTimeout(async () => console.log(await 1, {}), 0);
      globalThis.setImmediate?.(() => process.nextTick(() => require('fs').readFile(__filename, () => {})));
      """;

  private final Duration timeLimit;
  private final Path scratch;
  private final SharedEngine engine = new SharedEngine();
  private final Set<Budget> runs = ConcurrentHashMap.newKeySet();
  private final Set<Budget> searches = ConcurrentHashMap.newKeySet();

  Playground(Duration timeLimit) throws IOException {
    this.timeLimit = timeLimit;
    scratch = Files.createTempDirectory("gyre-play-").toRealPath();
    scratch.toFile().deleteOnExit();
  }

  /** Makes the first real run quick. */
  void warmUp() throws IOException {
    try {
      for (Profile profile : Profile.values()) {
        run(new Program(WARM_UP, profile, false), TraceFormat.HTML);
      }
    } catch (Abandoned stopped) {
      // A page is in use already.
    }
  }

  /** Returns the trace of the usual order. */
  String run(Program program, TraceFormat format) throws IOException {
    return run(program, new Schedule(Settings.of(program.profile()), List.of()), format);
  }

  /** Returns the trace of an order that {@link #explore} found. Any search gives way to it. */
  String run(Program program, SavedSchedule order, TraceFormat format) throws IOException {
    searches.forEach(Budget::close);
    return inTurn(runs, program, (file, budget) -> trace(file, order, format, budget));
  }

  Findings<ProgramEnding> explore(Program program, int mostRuns) throws IOException {
    return inTurn(
        searches, program, (file, budget) -> search(file, program.profile(), mostRuns, budget));
  }

  /** The JSON of {@code gyre explore}, with each schedule's text in place of its path. */
  static String toJson(Findings<ProgramEnding> findings) throws IOException {
    return FindingsJson.write(
        findings, findings.outcomes().stream().map(it -> textOf(it.schedule())).toList());
  }

  static String textOf(Schedule order) {
    return ScheduleText.write(order, List.of());
  }

  /** A run gives its trace so far. A search, or a run yet to begin, throws {@link Abandoned}. */
  void stop() {
    runs.forEach(Budget::close);
    searches.forEach(Budget::close);
  }

  @Override
  public synchronized void close() throws IOException {
    engine.close();
    Files.deleteIfExists(scratch);
  }

  private interface Job<T> {
    T on(Path file, Budget budget) throws IOException;
  }

  private <T> T inTurn(Set<Budget> itsKind, Program program, Job<T> job) throws IOException {
    Budget budget = new Budget();
    itsKind.add(budget);
    try (budget) {
      synchronized (this) {
        // A cleaner of temporary files may have taken the folder of a long-lived server.
        Path file =
            Files.createDirectories(scratch).resolve(program.isModule() ? "main.mjs" : "main.js");
        try {
          return job.on(Files.writeString(file, program.code()), budget);
        } finally {
          Files.deleteIfExists(file);
        }
      }
    } finally {
      itsKind.remove(budget);
    }
  }

  private Findings<ProgramEnding> search(Path file, Profile profile, int mostRuns, Budget budget) {
    long endNanos = System.nanoTime() + timeLimit.toNanos();
    try (ExploredProgram program =
        new ExploredProgram(
            () -> options(file),
            new SearchedRuns(timeLimit, OUTPUT_LIMIT_KIB, budget, RealServices.none()))) {
      Findings<ProgramEnding> findings =
          program.search(
              Settings.of(profile),
              new Limits(mostRuns, mostRuns, 0, 1),
              (made, outcomes, failures) -> budget.lasts() && System.nanoTime() - endNanos < 0);
      if (!budget.lasts()) {
        throw new Abandoned();
      }
      return findings;
    }
  }

  private String trace(Path file, SavedSchedule order, TraceFormat format, Budget budget)
      throws IOException {
    NodeOptions options = options(file).stepping(true);
    SimulatedProgram.replay(options, order, MOST_TURNS);
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    Trace.Builder settings = Trace.as(format).program(file.toString()).statements(true);
    ProgramTrace trace = ProgramTrace.attach(options, settings, page, fd -> false);
    BoundedRun.Ending ending = runWithinLimits(options, budget);
    if (ending.stopReason() == null) {
      trace.finish(ending.exitCode());
    } else {
      trace.abandon(ending.stopReason() + " This is the trace so far.");
    }
    if (page.size() == 0) {
      throw new Abandoned();
    }
    return page.toString(UTF_8);
  }

  private BoundedRun.Ending runWithinLimits(NodeOptions options, Budget budget) {
    try {
      return budget.spendOn(new BoundedRun(timeLimit, OUTPUT_LIMIT_KIB), options);
    } catch (Abandoned stopped) {
      return new BoundedRun.Ending(BoundedRun.STOPPED, "You stopped the program.");
    } catch (CompletionException e) {
      if (e.getCause() instanceof Halt halt) {
        return new BoundedRun.Ending(BoundedRun.STOPPED, "Stopped: " + halt.getMessage());
      }
      throw e;
    }
  }

  private NodeOptions options(Path file) {
    return new NodeOptions()
        .arguments(List.of(file.toString()))
        .workingDirectory(scratch.toString())
        .execPath("gyre")
        .policy(new PlaygroundPolicy(scratch))
        .limits(dev.gyre.engine.Limits.NONE.withTotal(MEMORY_BYTES))
        .fileView(FileQuota::over)
        .sharedEngine(engine)
        .stdio((fd, bytes) -> {});
  }
}
