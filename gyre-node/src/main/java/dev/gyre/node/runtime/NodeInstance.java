package dev.gyre.node.runtime;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Engine;
import dev.gyre.engine.EngineProvider;
import dev.gyre.engine.Ledger;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.control.LoopControl;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.FileBackend;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One Node program, with a thread, a loop and an engine of its own. Only {@link #start}, {@link
 * #run}, {@link #thread} and {@link #terminate} are for other threads.
 */
public final class NodeInstance {
  private final NodeOptions options;
  private final ArrayDeque<Runnable> closers = new ArrayDeque<>();
  private final List<Runnable> lastTasks = new ArrayList<>();
  private final List<Runnable> silentTasks = new ArrayList<>();
  private final WorkingDirectory workingDirectory;
  private final Listeners listeners = new Listeners();
  private @Nullable EventLoop loop;
  private @Nullable LoopControl control;
  private @Nullable EngineProvider provider;
  private @Nullable Engine engine;
  private @Nullable FileBackend files;
  private volatile @Nullable Thread thread;
  private boolean endsWorkersFirst;
  private boolean ranDry;

  // Guarded by this.
  private boolean interruptible;
  private @Nullable ProgramExit termination;
  private Runnable onTerminate = () -> {};

  public NodeInstance(NodeOptions options) {
    this.options = options;
    this.workingDirectory = options.openDirectory();
  }

  /** Runs the program to its end, and returns its exit code. */
  public int run() {
    return start().join();
  }

  /** Starts the program. The future gives its exit code once everything has been released. */
  public CompletableFuture<Integer> start() {
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Runnable body =
        () -> {
          try {
            exitCode.complete(openRunAndClose());
          } catch (Throwable failure) {
            exitCode.completeExceptionally(failure);
          }
        };
    Thread program =
        new Thread(null, body, "gyre-js", EngineChoice.limitsOf(options).threadStackBytes());
    program.setDaemon(true);
    thread = program;
    program.start();
    return exitCode;
  }

  /** The program's thread, or null before {@link #start}. */
  public @Nullable Thread thread() {
    return thread;
  }

  /** Ends the program with no {@code exit} event, even in an endless loop. */
  public synchronized void terminate(int code) {
    if (termination == null) {
      ProgramExit exit = new ProgramExit(code);
      termination = exit;
      onTerminate.run();
      if (interruptible) {
        engine().interrupt(exit);
        loop()
            .execute(
                () -> {
                  throw exit;
                });
      }
    }
  }

  public synchronized boolean isTerminated() {
    return termination != null;
  }

  /** Sets what wakes the program's thread when it waits outside the loop and the engine. */
  public synchronized void onTerminate(Runnable wake) {
    onTerminate = wake;
  }

  /** Unwinds the script that is running, or else the next one. Safe from any thread. */
  public synchronized void interrupt(Error reason) {
    if (interruptible) {
      engine().interrupt(reason);
    }
  }

  private int openRunAndClose() {
    EventLoop opened = options.loopFactory().get();
    loop = opened;
    control = LoopControl.of(opened);
    try (opened;
        Engine started = openEngine(opened)) {
      engine = started;
      control.useMicrotasks(new EngineMicrotasks(started.microtasks()));
      try {
        int code = runToExit(new LifeCycle(this));
        options.exitHooks.forEach(hook -> hook.accept(code));
        return code;
      } finally {
        closers.forEach(Runnable::run);
      }
    }
  }

  private Engine openEngine(EventLoop opened) {
    EngineChoice choice = EngineChoice.of(options, opened.profile());
    provider = choice.provider();
    if (options.ownsProcess()) {
      provider.prepareProcess();
    }
    return choice.open(options, opened);
  }

  private int runToExit(LifeCycle lifeCycle) {
    try {
      int code = runProgram(lifeCycle);
      runLastTasks();
      return code;
    } finally {
      engine().silence();
      silentTasks.forEach(Runnable::run);
    }
  }

  private int runProgram(LifeCycle lifeCycle) {
    try {
      setInterruptible(true);
      int code = lifeCycle.run();
      ranDry = true;
      return code;
    } catch (ProgramExit exit) {
      return exit.code();
    } finally {
      setInterruptible(false);
    }
  }

  private void runLastTasks() {
    for (int i = 0; i < lastTasks.size(); i++) {
      try {
        lastTasks.get(i).run();
      } catch (ProgramExit askedByADebugger) {
        // The program is ending already.
      }
    }
  }

  private synchronized void setInterruptible(boolean nowInterruptible) {
    interruptible = nowInterruptible;
    if (nowInterruptible && termination != null) {
      throw termination;
    } else if (termination != null) {
      engine().withdraw(termination);
    }
  }

  public NodeOptions options() {
    return options;
  }

  public EventLoop loop() {
    return requireNonNull(loop);
  }

  public LoopControl control() {
    return requireNonNull(control);
  }

  public Backend backend() {
    return control().backend();
  }

  /** The files as this program sees them. */
  public FileBackend files() {
    if (files == null) {
      FileBackend real = backend().files();
      files = options.fileView().apply(real);
      if (!files.equals(real)) {
        onClose(files::close);
      }
    }
    return files;
  }

  public Engine engine() {
    return requireNonNull(engine);
  }

  public Ledger ledger() {
    return engine().ledger();
  }

  public EngineProvider provider() {
    return requireNonNull(provider);
  }

  public Listeners listeners() {
    return listeners;
  }

  public Policy policy() {
    return options.policy();
  }

  public Stdio stdio() {
    return options.stdio();
  }

  public WorkingDirectory workingDirectory() {
    return workingDirectory;
  }

  /** Anchors a path in the program's working directory. An empty path stays empty, and so fails. */
  public String absolutePath(String path) {
    if (path.isEmpty() || path.startsWith("/")) {
      return path;
    }
    String directory = workingDirectory.path();
    return directory + (directory.endsWith("/") ? "" : "/") + path;
  }

  /**
   * The path to give the backend. It stays relative where it can, and so means the same even if the
   * working directory is renamed meanwhile. Policies and the JDK need absolute paths.
   */
  public String backendPath(String path) {
    boolean staysRelative =
        workingDirectory.isOfProcess()
            && policy().equals(Policy.ALLOW_ALL)
            && !loop().backendName().equals("nio");
    return staysRelative ? path : absolutePath(path);
  }

  /** Runs {@code task} however the program ends, after its last callback. It may call scripts. */
  public void beforeEnd(Runnable task) {
    lastTasks.add(task);
  }

  /** Runs {@code task} however the program ends, once no script can run and before it exits. */
  public void afterScripts(Runnable task) {
    silentTasks.add(task);
  }

  /** Whether the program has ended by having nothing left to do. */
  public boolean ranDry() {
    return ranDry;
  }

  /** Says that workers have files to write as they end, which the process must wait for. */
  public void endWorkersFirst() {
    endsWorkersFirst = true;
  }

  public boolean endsWorkersFirst() {
    return endsWorkersFirst;
  }

  /**
   * Runs {@code closer} when the program has ended, before the loop closes; the last added first.
   */
  public void onClose(Runnable closer) {
    closers.push(closer);
  }
}
