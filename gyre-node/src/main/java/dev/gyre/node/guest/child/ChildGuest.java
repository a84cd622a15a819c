package dev.gyre.node.guest.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Exports;
import dev.gyre.engine.Limits;
import dev.gyre.engine.NativeFunction;
import dev.gyre.node.guest.Guest;
import dev.gyre.node.guest.ListArgs;
import dev.gyre.node.guest.Plan;
import dev.gyre.node.runtime.ProgramExit;
import dev.gyre.node.runtime.Stdio;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A program in a JVM of its own, which can die without harm to this one. */
public final class ChildGuest implements Guest {
  /** The codes of a JVM whose heap is full, and of a child that has passed its limit. */
  private static final Set<Integer> OUT_OF_MEMORY = Set.of(3, ChildMain.OUT_OF_MEMORY);

  private static final int BLOCKING_THREADS = 4;
  private static final long STACK_BYTES = 16 << 20;

  private final Plan plan;
  private final Stdio stdio;
  private final Host host;
  private final System.Logger logger;
  private final Thread thread = new Thread(null, this::live, "gyre-js", STACK_BYTES);
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final Exports exports = new Exports();
  private final Queue<Runnable> posted = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean isWaking = new AtomicBoolean();
  private final ArrayDeque<Runnable> closers = new ArrayDeque<>();
  private final ExecutorService blocking =
      Executors.newFixedThreadPool(BLOCKING_THREADS, work -> daemon(work, "gyre-pool"));
  private volatile @Nullable Process process;
  private volatile @Nullable ChildScript script;
  private volatile boolean terminated;
  private volatile long loadingNanos;

  /** The exit code, or a failure's text. */
  private @Nullable Object ending;

  public ChildGuest(Plan plan, Stdio stdio, Host host, System.Logger logger) {
    this.plan = plan;
    this.stdio = stdio;
    this.host = host;
    this.logger = logger;
  }

  private static Thread daemon(Runnable work, String name) {
    Thread made = new Thread(work, name);
    made.setDaemon(true);
    return made;
  }

  @Override
  public CompletableFuture<Integer> start() {
    thread.setDaemon(true);
    thread.start();
    return exit;
  }

  private void live() {
    Throwable failure = null;
    try {
      converse(ChildCommand.start(plan));
    } catch (ProgramExit childIsGone) {
      // Its last words or its exit code say why.
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
    host.scriptEnded();
    int code = release();
    if (failure == null && ending == null && !terminated) {
      failure =
          OUT_OF_MEMORY.contains(code)
              ? new Limits.HeapExhausted()
              : new IllegalStateException("The runtime's process died with code " + code);
    } else if (ending instanceof String text) {
      failure = new IllegalStateException(text);
    }
    if (failure == null) {
      exit.complete(ending instanceof Number given ? given.intValue() : code);
    } else {
      exit.completeExceptionally(failure);
    }
  }

  private void converse(Process child) throws IOException {
    process = child;
    daemon(() -> logErrorsOf(child), "gyre-child-log").start();
    if (terminated) {
      return;
    }
    host.define(exports);
    Map<String, Object> constants = new LinkedHashMap<>(exports.members());
    constants.values().removeIf(NativeFunction.class::isInstance);
    ChildScript started = new ChildScript(child, 2 * plan.memoryBytes(), this::handle);
    started.link.send(
        Verb.START, PlanText.of(plan), constants, List.copyOf(exports.members().keySet()));
    script = started;
    started.hear();
  }

  private void logErrorsOf(Process child) {
    try (BufferedReader errors = child.errorReader(UTF_8)) {
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        logger.log(System.Logger.Level.WARNING, line);
      }
    } catch (IOException childIsGone) {
      // Ending it has closed the pipe.
    }
  }

  private void handle(Link.Message message) {
    switch (message.verb()) {
      case CALL -> {
        NativeFunction export =
            (NativeFunction) requireNonNull(exports.members().get((String) message.part(0)));
        script().serve(() -> export.call(new ListArgs(message.list(1))));
      }
      case STEP -> script().serve(this::step);
      case COLLECT -> script().collect();
      case OUTPUT -> stdio.write(message.number(0), ByteBuffer.wrap((byte[]) message.part(1)));
      case LOADING -> loadingNanos = ((Number) message.part(0)).longValue();
      case LEFTOVER -> host.leftoverFailed((String) message.part(0));
      case END -> {
        ending = message.part(0);
        throw new ProgramExit(1);
      }
      default ->
          throw new IllegalStateException(
              "The runtime's process said " + message.verb() + " out of turn");
    }
  }

  private boolean step() {
    isWaking.set(false);
    Runnable task = posted.poll();
    if (task == null) {
      return host.step();
    }
    task.run();
    drain();
    return true;
  }

  /** Returns the process's exit code. */
  private int release() {
    closers.forEach(Runnable::run);
    blocking.shutdownNow();
    script = null;
    Process child = process;
    if (child == null) {
      return 1;
    }
    if (ending == null) {
      // Its pipe closes a moment before its own code is known.
      child.onExit().completeOnTimeout(child, 1, TimeUnit.SECONDS).join();
    }
    kill(child);
    child.destroyForcibly(); // This one also closes the pipes.
    return child.onExit().join().exitValue();
  }

  private static void kill(Process child) {
    List<ProcessHandle> descendants = child.descendants().toList();
    child.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private ChildScript script() {
    return requireNonNull(script);
  }

  private void tell(Verb notice) {
    ChildScript running = script;
    try {
      if (running != null) {
        running.link.send(notice);
      }
    } catch (IOException childIsGone) {
      // The program's thread hears of that too.
    }
  }

  @Override
  public Thread thread() {
    return thread;
  }

  @Override
  public void terminate() {
    terminated = true;
    Process child = process;
    if (child != null) {
      kill(child);
    }
  }

  @Override
  public void challenge() {
    tell(Verb.CHALLENGE);
  }

  @Override
  public long loadingNanos() {
    return loadingNanos;
  }

  @Override
  public void wake() {
    if (script != null && !isWaking.getAndSet(true)) {
      tell(Verb.WAKE);
    }
  }

  @Override
  public void post(Runnable task) {
    if (script != null) {
      posted.add(task);
      wake();
    }
  }

  @Override
  public void drain() {
    script().ask(Verb.DRAIN);
  }

  @Override
  public void offload(
      Callable<@Nullable Object> work, BiConsumer<@Nullable Throwable, @Nullable Object> done) {
    blocking.execute(
        () -> {
          try {
            Object result = work.call();
            post(() -> done.accept(null, result));
          } catch (Exception e) {
            post(() -> done.accept(e, null));
          }
        });
  }

  @Override
  public Object keep(Object value) {
    return script().keep(value);
  }

  @Override
  public void onClose(Runnable closer) {
    closers.push(closer);
  }
}
