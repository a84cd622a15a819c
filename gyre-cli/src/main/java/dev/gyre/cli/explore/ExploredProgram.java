package dev.gyre.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.NodeLocator;
import dev.gyre.cli.simulation.SimulatedProgram;
import dev.gyre.engine.Bytes;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.node.runtime.Stdio;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.files.FileDifference;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings;
import dev.gyre.sim.internal.search.Limits;
import dev.gyre.sim.internal.search.Search;
import dev.gyre.sim.internal.search.Subject;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Node program as the subject of a search. Its runs may overlap, and had best share an engine.
 */
public final class ExploredProgram implements Subject<ProgramEnding>, AutoCloseable {
  private static final int MOST_TURNS = 100_000;

  private final Supplier<NodeOptions> program;
  private final Duration timeLimit;
  private final int outputLimitKib;
  private final RealFiles files = new RealFiles();
  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          Thread.ofPlatform().name("gyre-explore").daemon().factory());

  /** The limits are those of each run. */
  public ExploredProgram(Supplier<NodeOptions> program, Duration timeLimit, int outputLimitKib) {
    this.program = program;
    this.timeLimit = timeLimit;
    this.outputLimitKib = outputLimitKib;
  }

  public Findings<ProgramEnding> search(
      Settings settings, Limits limits, Search.Progress progress) {
    return new Search<>(this, settings, limits, workers).run(progress);
  }

  @Override
  public ProgramEnding run(Settings settings, Chooser chooser, boolean explained) {
    Run run = new Run();
    NodeOptions options = program.get().stdio(run);
    var surroundings =
        new SimulatedBackend.Surroundings(
            files,
            InputStream.nullInputStream(),
            explained ? NodeLocator.attach(options) : null,
            MOST_TURNS);
    SimulatedBackend backend = new SimulatedBackend(settings, chooser, surroundings);
    SimulatedProgram.attach(options, backend);
    options.onExit(code -> run.end(backend));
    try {
      BoundedRun.Ending ending = new BoundedRun(timeLimit, outputLimitKib).run(options);
      if (ending.stopReason() != null || run.halt == null) {
        boolean wasCutOff = ending.stopReason() != null;
        return run.ending(ending.exitCode(), ending.stopReason(), wasCutOff, backend);
      }
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Halt halt)) {
        throw e;
      }
      run.halt = halt;
    }
    Halt halt = requireNonNull(run.halt);
    if (!SimulatedProgram.isOutcome(halt)) {
      throw halt;
    }
    boolean wasCutOff = halt.reason() == Halt.Reason.CUT_OFF;
    return run.ending(BoundedRun.STOPPED, "Stopped: " + halt.getMessage(), wasCutOff, backend);
  }

  @Override
  public void close() {
    workers.close();
  }

  private static final class Run implements Stdio {
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    volatile @Nullable Halt halt;

    /** As they were at the exit, before closing the loop could change them. */
    private volatile @Nullable List<FileDifference> files;

    @Override
    public void write(int fd, ByteBuffer bytes) {
      (fd == 1 ? stdout : stderr).writeBytes(Bytes.readAll(bytes));
    }

    void end(SimulatedBackend backend) {
      try {
        backend.exit();
        files = backend.leftovers().differences();
      } catch (Halt thrown) {
        halt = thrown;
      }
    }

    ProgramEnding ending(
        int exitCode, @Nullable String stopReason, boolean wasCutOff, SimulatedBackend backend) {
      return new ProgramEnding(
          stdout.toString(UTF_8),
          stderr.toString(UTF_8),
          exitCode,
          stopReason,
          wasCutOff,
          wasCutOff
              ? List.of()
              : Objects.requireNonNullElseGet(files, backend.leftovers()::differences),
          backend.explanation());
    }
  }
}
