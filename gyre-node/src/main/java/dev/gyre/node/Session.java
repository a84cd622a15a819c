package dev.gyre.node;

import dev.gyre.node.binding.embed.HostBinding;
import dev.gyre.node.runtime.NodeInstance;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The life of one embedded program: the calls that it has been given, and how it ended. */
final class Session implements Caller {
  private static final int STOPPED = 1;

  /** Hears of a session's calls and its end. A pool is one. */
  interface Owner {
    default void ready(Session session) {}

    /** Called just before the call's future completes. */
    default void callEnded(Session session, Call<?> call) {}

    /** Returns whether it takes back a call that never began, which would otherwise fail. */
    default boolean takeBack(Call<?> call) {
      return false;
    }

    default void ended(Session session, RuntimeEndedException reason) {}
  }

  final Settings settings;
  final CompletableFuture<Session> started = new CompletableFuture<>();
  private final Owner owner;
  private final NodeInstance instance;
  private final ConsoleOutput output;
  private final Watchdog watchdog;
  private final long createdNanos = System.nanoTime();
  private volatile @Nullable Bridge bridge;
  private volatile @Nullable RuntimeEndedException ending;
  private volatile @Nullable JavaScriptException fatalError;

  // Guarded by this. Both are oldest first.
  private final ArrayDeque<Call<?>> waiting = new ArrayDeque<>();
  private final Set<Call<?>> running = new LinkedHashSet<>();
  private long lastBeganNanos = createdNanos;

  Session(Settings settings, Owner owner) {
    this.settings = settings;
    this.owner = owner;
    this.output = new ConsoleOutput(settings.out(), settings.err(), settings.logger());
    HostBinding.Host host = (node, exports) -> bridge = new Bridge(this, node, exports);
    this.watchdog = new Watchdog(this);
    this.instance =
        new NodeInstance(
            settings
                .toOptions()
                .stdio(output)
                .attachment(host)
                .onExit(code -> watchdog.scriptEnded()));
  }

  void start() {
    watchdog.watch(instance.start());
  }

  /** Blocks until calls can run. If they never can, it throws why, with everything released. */
  void awaitStart() {
    try {
      started.join();
    } catch (CompletionException e) {
      awaitRelease();
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  void becomeReady() {
    owner.ready(this);
    started.complete(this);
    watchdog.reconsider();
  }

  void failToStart(JavaScriptException error) {
    started.completeExceptionally(error);
    end(new RuntimeEndedException("The runtime could not start: " + error, null, error), null)
        .run();
  }

  @Override
  public void submit(Call<?> call) {
    RuntimeEndedException refusal = offer(call);
    if (refusal != null) {
      call.completeExceptionally(refusal);
    }
  }

  /** Queues a call, or else tells why the session has ended. */
  @Nullable RuntimeEndedException offer(Call<?> call) {
    Bridge ready = bridge;
    synchronized (this) {
      if (ending != null) {
        return ending;
      }
      claim(call);
      waiting.add(call);
    }
    if (ready != null) {
      ready.runner.wake();
    }
    return null;
  }

  /** Moves the oldest waiting call to the running ones. */
  synchronized @Nullable Call<?> beginNext() {
    Call<?> call = waiting.poll();
    if (call != null) {
      call.sinceNanos = lastBeganNanos = System.nanoTime();
      running.add(call);
    }
    return call;
  }

  /** Counts a promise that already exists as a running call. */
  void adopt(Call<?> call) {
    synchronized (this) {
      if (ending == null) {
        claim(call);
        running.add(call);
        return;
      }
    }
    submit(call);
  }

  private void claim(Call<?> call) {
    call.sinceNanos = System.nanoTime();
    call.completer = thread();
    call.onCancel = this::cancelled;
  }

  void finish(Call<?> call) {
    synchronized (this) {
      if (!running.remove(call)) {
        return;
      }
    }
    owner.callEnded(this, call);
    call.deliver();
  }

  private void cancelled(Call<?> call) {
    boolean wasWaiting;
    Runnable aftermath = () -> {};
    synchronized (this) {
      wasWaiting = waiting.remove(call);
      if (running.contains(call)) {
        aftermath = end(stopped(new CancellationException("A running call was cancelled")), null);
      }
    }
    if (wasWaiting) {
      owner.callEnded(this, call);
    }
    aftermath.run();
  }

  /**
   * Stops the program if it is late. Returns how many nanoseconds may pass before the next look.
   */
  long enforceLimits() {
    boolean isStarting = !started.isDone();
    Duration limit = isStarting ? settings.startTimeout() : settings.callTimeout();
    if (limit == null) {
      return Long.MAX_VALUE;
    }
    Runnable aftermath;
    synchronized (this) {
      long now = System.nanoTime();
      Call<?> oldest = running.isEmpty() ? waiting.peek() : running.iterator().next();
      long spent = isStarting ? now - createdNanos : oldest == null ? 0 : now - oldest.sinceNanos;
      if (running.isEmpty()) {
        // A call that waits its turn is late only if the program has ceased to take calls.
        spent = Math.min(spent, now - lastBeganNanos);
      }
      if (spent < limit.toNanos()) {
        return limit.toNanos() - spent;
      }
      String what = isStarting ? "Starting" : "A call";
      String message = what + " took longer than its limit of " + limit.toMillis() + " ms";
      aftermath = end(stopped(new TimeoutException(message)), oldest);
    }
    aftermath.run();
    return 0;
  }

  private static RuntimeEndedException stopped(Exception cause) {
    return new RuntimeEndedException("The runtime was stopped: " + cause.getMessage(), null, cause);
  }

  /** Hears of the uncaught error that is about to end the program. */
  void dying(JavaScriptException error) {
    fatalError = error;
  }

  /** Hears that the program's thread is done: with a code, or with a failure of Java's. */
  void exited(@Nullable Integer code, @Nullable Throwable failure) {
    Throwable cause = failure != null ? failure : fatalError;
    String message =
        cause == null
            ? "The script exited with code " + code
            : "The runtime ended with an uncaught error: " + cause;
    if (failure != null) {
      settings.logger().log(Level.ERROR, "A Node runtime failed", failure);
    }
    end(new RuntimeEndedException(message, code, cause), null).run();
    output.flush();
  }

  void close() {
    end(new RuntimeEndedException("The runtime was closed", null, null), null).run();
  }

  /** Returns what remains to be done, which runs users' code and so must not hold the lock. */
  private synchronized Runnable end(RuntimeEndedException reason, @Nullable Call<?> late) {
    if (ending != null) {
      return () -> {};
    }
    ending = reason;
    List<Call<?>> unbegun = List.copyOf(waiting);
    List<Call<?>> failing = new ArrayList<>(running);
    waiting.clear();
    running.clear();
    return () -> {
      instance.terminate(STOPPED);
      watchdog.reconsider();
      owner.ended(this, reason);
      unbegun.stream().filter(call -> !owner.takeBack(call)).forEach(failing::add);
      started.completeExceptionally(reason);
      for (Call<?> call : failing) {
        call.completeExceptionally(call.equals(late) ? reason.getCause() : reason);
      }
    };
  }

  boolean hasEnded() {
    return ending != null;
  }

  /** Whether the program's threads and descriptors have been released. */
  boolean isReleased() {
    return watchdog.hasEnded();
  }

  void awaitRelease() {
    if (bridgeOfThisThread() == null) {
      watchdog.awaitEnd();
    }
  }

  /** Unlike {@link #thread}, this is known even if the program ends before it can take calls. */
  @Nullable Thread instanceThread() {
    return instance.thread();
  }

  @Nullable Thread thread() {
    Bridge ready = bridge;
    return ready == null ? null : ready.thread;
  }

  @Override
  public @Nullable Bridge bridgeOfThisThread() {
    return Thread.currentThread().equals(thread()) ? bridge : null;
  }
}
