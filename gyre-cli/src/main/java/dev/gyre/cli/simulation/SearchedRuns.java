package dev.gyre.cli.simulation;

import static java.util.Objects.requireNonNull;

import dev.gyre.cli.program.BoundedRun;
import dev.gyre.cli.program.NodeLocator;
import dev.gyre.node.runtime.NodeOptions;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.files.RealFiles;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.services.RealServices;
import dev.gyre.sim.internal.services.Session;
import java.io.InputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the runs of searches, each on a backend of its own. They had best share an engine. */
public final class SearchedRuns implements AutoCloseable {
  static final int MOST_TURNS = 100_000;

  /** What ended a run. */
  public enum End {
    EXITED,
    WAITS_FOR_EVER,
    /** It went past a limit on its work, as it would on any machine. */
    CUT_OFF,
    /** Real time or memory ran out, which says nothing of the program. */
    MACHINE
  }

  /**
   * How one run went.
   *
   * @param stopReason why the program did not end by itself, if it did not
   * @param isUsual whether it made no deviation
   * @param dialled the TCP ports that it connected to, apart from those of real services
   */
  public record Run(
      End end,
      int exitCode,
      @Nullable String stopReason,
      boolean isUsual,
      Set<Integer> dialled,
      Set<Integer> listenedOn,
      SimulatedBackend backend) {
    public boolean wasCutOff() {
      return end == End.CUT_OFF || end == End.MACHINE;
    }

    /** A program that is cut off in the usual order may only be a long one. */
    public boolean isUndecided() {
      return end == End.MACHINE || (end == End.CUT_OFF && isUsual);
    }
  }

  private final Duration timeLimit;
  private final int outputLimitKib;
  private final Budget budget;
  private final RealServices services;
  private final RealFiles files = new RealFiles();
  private final ThreadLocal<Consumer<NodeOptions>> watcher =
      ThreadLocal.withInitial(() -> it -> {});
  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(),
          Thread.ofPlatform().name("gyre-explore").daemon().factory());

  /** The limits are those of each run. */
  public SearchedRuns(
      Duration timeLimit, int outputLimitKib, Budget budget, RealServices services) {
    this.services = services;
    this.timeLimit = timeLimit;
    this.outputLimitKib = outputLimitKib;
    this.budget = budget;
  }

  /** Where each run gets its session. */
  public RealServices services() {
    return services;
  }

  /** A thread for each core. */
  public Executor workers() {
    return workers;
  }

  /**
   * Throws the {@link Halt} of a run that cannot be simulated, or that does not fit its schedule.
   *
   * @param atExit sees the backend before closing the loop can change its files
   */
  public Run run(
      NodeOptions options,
      Settings settings,
      Chooser chooser,
      boolean explained,
      Session session,
      Consumer<SimulatedBackend> atExit) {
    watcher.get().accept(options);
    watcher.remove();
    var surroundings =
        new SimulatedBackend.Surroundings(
            session.filesOr(files),
            InputStream.nullInputStream(),
            explained ? NodeLocator.attach(options) : null,
            MOST_TURNS);
    SimulatedBackend backend = new SimulatedBackend(settings, chooser, surroundings);
    backend.reach(session);
    Dialling dialling = new Dialling(options.policy());
    SimulatedProgram.attach(options.policy(dialling), backend);
    Patience.attach(options, settings, chooser);
    AtomicReference<@Nullable Halt> halted = new AtomicReference<>();
    options.onExit(
        code -> {
          try {
            backend.exit();
            atExit.accept(backend);
          } catch (Halt halt) {
            halted.set(halt);
          }
        });
    BoundedRun.Ending ending = null;
    try {
      ending =
          budget.spendOn(
              new BoundedRun(timeLimit, outputLimitKib).excusing(session::waitedNanos), options);
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof Halt halt)) {
        throw e;
      }
      halted.set(halt);
    }
    End end;
    Halt halt = halted.get();
    if (ending != null && ending.stopReason() != null) {
      end = ending.dependsOnMachine() ? End.MACHINE : End.CUT_OFF;
    } else if (halt == null) {
      end = End.EXITED;
    } else if (SimulatedProgram.isOutcome(halt)) {
      end = halt.reason() == Halt.Reason.CUT_OFF ? End.CUT_OFF : End.WAITS_FOR_EVER;
      ending = new BoundedRun.Ending(BoundedRun.STOPPED, "Stopped: " + halt.getMessage());
    } else {
      throw halt;
    }
    dialling.dialled.removeAll(session.ports());
    return new Run(
        end,
        requireNonNull(ending).exitCode(),
        ending.stopReason(),
        chooser.deviations().isEmpty(),
        dialling.dialled,
        dialling.listenedOn,
        backend);
  }

  /** Lets {@code attach} add to the options of the first run that {@code work} makes. */
  public void watch(Consumer<NodeOptions> attach, Runnable work) {
    watcher.set(attach);
    try {
      work.run();
    } finally {
      watcher.remove();
    }
  }

  /** Runs a program as it is, within the limits and the budget. */
  public BoundedRun.Ending bounded(NodeOptions options) {
    return budget.spendOn(new BoundedRun(timeLimit, outputLimitKib), options);
  }

  @Override
  public void close() {
    workers.close();
  }
}
