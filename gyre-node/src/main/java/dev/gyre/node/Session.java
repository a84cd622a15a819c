package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.engine.Exports;
import dev.gyre.node.guest.Guest;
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
final class Session implements Caller, Guest.Host {
  /** How often a call's time starts again because an earlier call's work has held it up. */
  private static final int MOST_PARDONS = 3;

  /** Hears of a session's calls and its end. A pool is one. */
  interface Owner {
    default void ready(Session session) {}

    /** Called just before the call's future completes. */
    default void callEnded(Session session, Call<?> call) {}

    /** Returns whether it takes back a call that never began, which would otherwise fail. */
    default boolean takeBack(Call<?> call, boolean wasFirst) {
      return false;
    }

    default void ended(Session session, RuntimeEndedException reason) {}
  }

  final Settings settings;
  final CompletableFuture<Session> started = new CompletableFuture<>();
  private final Owner owner;
  private final Guest guest;
  private final Deadlines deadlines;
  private final ConsoleOutput output;
  private final Watchdog watchdog;
  private volatile @Nullable Bridge bridge;
  private volatile @Nullable RuntimeEndedException ending;
  private volatile @Nullable JavaScriptException fatalError;

  // Guarded by this. Both are oldest first.
  private final ArrayDeque<Call<?>> waiting = new ArrayDeque<>();
  private final Set<Call<?>> running = new LinkedHashSet<>();
  private long begun;
  private int leftoverFailures;
  private int pardons;

  /** When the program was challenged over a late call; or null. */
  private @Nullable Long challengedNanos;

  Session(Settings settings, Owner owner) {
    this.settings = settings;
    this.owner = owner;
    this.output = new ConsoleOutput(settings.out(), settings.err(), settings.logger());
    this.watchdog = new Watchdog(this);
    this.guest = settings.newGuest(output, this);
    this.deadlines = new Deadlines(settings, guest::loadingNanos);
  }

  void start() {
    watchdog.watch(guest.start());
  }

  @Override
  public void define(Exports exports) {
    bridge = new Bridge(this, guest, exports);
  }

  @Override
  public boolean step() {
    return requireNonNull(bridge).runner.step();
  }

  @Override
  public void scriptEnded() {
    watchdog.scriptEnded();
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
    synchronized (this) {
      if (ending != null) {
        return ending;
      }
      claim(call);
      waiting.add(call);
    }
    guest.wake();
    return null;
  }

  /** Moves the oldest waiting call to the running ones. */
  synchronized @Nullable Call<?> beginNext() {
    Call<?> call = waiting.poll();
    if (call != null) {
      deadlines.begin(call);
      call.beganNanos = call.sinceNanos;
      begun++;
      running.add(call);
    }
    return call;
  }

  synchronized boolean hasWaiting() {
    return !waiting.isEmpty();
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
    deadlines.restart(call);
    call.completer = thread();
    call.onCancel = this::cancelled;
  }

  void finish(Call<?> call) {
    Runnable aftermath = () -> owner.callEnded(this, call);
    synchronized (this) {
      if (!running.remove(call)) {
        return;
      } else if (call.holdsRuntime && (leftoverFailures > 0 || challengedNanos != null)) {
        aftermath = retire();
      }
    }
    aftermath.run();
    call.deliver();
  }

  /** The call that is running is not to blame, so it may finish. No other will begin here. */
  @Override
  public void leftoverFailed(String how) {
    Runnable aftermath = () -> {};
    boolean isFirst;
    synchronized (this) {
      isFirst = leftoverFailures++ == 0;
      if (challengedNanos != null && pardons++ < MOST_PARDONS) {
        challengedNanos = null;
        running.forEach(deadlines::restart);
      }
      if (running.stream().noneMatch(call -> call.holdsRuntime)) {
        aftermath = retire();
      }
    }
    if (isFirst) {
      settings
          .logger()
          .log(Level.WARNING, "Work that an earlier call left behind has failed: " + how);
    }
    aftermath.run();
  }

  private Runnable retire() {
    return end(stopped(new IllegalStateException("Work that a call left behind has failed")), null);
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
    Runnable aftermath;
    synchronized (this) {
      long left = nanosLeft();
      if (left > 0) {
        return left;
      } else if (challengedNanos == null
          && begun > 1
          && !running.isEmpty()
          && oldest().holdsRuntime) {
        challengedNanos = System.nanoTime();
        aftermath = guest::challenge;
      } else {
        aftermath = timeOut();
      }
    }
    aftermath.run();
    return 0;
  }

  private long nanosLeft() {
    Duration limit = settings.callTimeout();
    if (!started.isDone()) {
      return deadlines.nanosLeftToStart();
    } else if (limit == null) {
      return Long.MAX_VALUE;
    } else if (challengedNanos != null) {
      return Deadlines.nanosLeftToAnswer(challengedNanos);
    }
    long left = Long.MAX_VALUE;
    if (!running.isEmpty()) {
      left = deadlines.nanosLeftToRun(oldest(), limit);
    } else if (!waiting.isEmpty()) {
      left = deadlines.nanosLeftToWait(oldest(), limit);
    }
    return Math.min(left, Deadlines.longestSleep(limit));
  }

  private Call<?> oldest() {
    return (running.isEmpty() ? waiting : running).iterator().next();
  }

  private synchronized Runnable timeOut() {
    boolean isStarting = !started.isDone();
    Duration limit = isStarting ? settings.startTimeout() : requireNonNull(settings.callTimeout());
    String message =
        "%s took longer than its limit of %d ms"
            .formatted(isStarting ? "Starting" : "A call", limit.toMillis());
    Call<?> late = running.isEmpty() && waiting.isEmpty() ? null : oldest();
    return end(stopped(new TimeoutException(message)), late);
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
    Runnable aftermath;
    synchronized (this) {
      aftermath = challengedNanos == null ? end(reasonFor(code, failure), null) : timeOut();
    }
    bridge = null;
    aftermath.run();
    output.flush();
    if (failure != null && !(failure instanceof OutOfMemoryError)) {
      settings.logger().log(Level.ERROR, "A Node runtime failed", failure);
    }
  }

  private RuntimeEndedException reasonFor(@Nullable Integer code, @Nullable Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return RuntimeEndedException.outOfMemory(settings.plan().memoryBytes());
    }
    Throwable cause = failure != null ? failure : fatalError;
    String message =
        cause == null
            ? "The script exited with code " + code
            : "The runtime ended with an uncaught error: " + cause;
    return new RuntimeEndedException(message, code, cause);
  }

  /** Ends the program on its own thread, where it has exited inside a call from Java. */
  void stopWith(int code) {
    end(reasonFor(code, null), null).run();
  }

  /** As {@link #stopWith}, where it has run out of memory. */
  void stopFor(OutOfMemoryError full) {
    end(reasonFor(null, full), null).run();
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
    boolean hadNoCall = begun == 0;
    waiting.clear();
    running.clear();
    return () -> {
      guest.terminate();
      watchdog.reconsider();
      owner.ended(this, reason);
      unbegun.stream().filter(call -> !owner.takeBack(call, hadNoCall)).forEach(failing::add);
      started.completeExceptionally(reason);
      for (Call<?> call : failing) {
        call.completeExceptionally(call.equals(late) ? requireNonNull(reason.getCause()) : reason);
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

  boolean hasBridge() {
    return bridge != null;
  }

  @Nullable Thread thread() {
    return guest.thread();
  }

  @Override
  public @Nullable Bridge bridgeOfThisThread() {
    return Thread.currentThread().equals(thread()) ? bridge : null;
  }
}
