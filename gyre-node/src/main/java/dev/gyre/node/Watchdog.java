package dev.gyre.node;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The thread that enforces a session's time limits and sees it to its end. Calls never wake it: all
 * have the same limit, so none can be due before the time at which it has chosen to look again.
 */
final class Watchdog {
  private static final long NUDGE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long PATIENCE_MILLIS = 10_000;

  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final Thread thread = new Thread(this::run, "gyre-watchdog");
  private final Session session;
  private boolean scriptHasEnded;

  Watchdog(Session session) {
    this.session = session;
    thread.setDaemon(true);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes on to exit.
  void watch(CompletableFuture<Integer> program) {
    thread.start();
    program.whenComplete(
        (code, failure) -> {
          if (failure == null) {
            exit.complete(code);
          } else {
            exit.completeExceptionally(
                failure instanceof CompletionException ? failure.getCause() : failure);
          }
          reconsider();
        });
  }

  void reconsider() {
    LockSupport.unpark(thread);
  }

  private void run() {
    while (!session.hasEnded() && !exit.isDone()) {
      long nanos = session.enforceLimits();
      LockSupport.parkNanos(nanos);
    }
    interruptUntilExit();
    try {
      session.exited(exit.join(), null);
    } catch (CompletionException e) {
      session.exited(null, e.getCause());
    } finally {
      join(session.thread());
    }
  }

  /** The engine stops JavaScript, but not a thread that waits in Atomics or in a Java method. */
  private void interruptUntilExit() {
    long nextNanos = System.nanoTime() + NUDGE_NANOS;
    while (!exit.isDone()) {
      LockSupport.parkNanos(nextNanos - System.nanoTime());
      if (System.nanoTime() - nextNanos >= 0) {
        interruptScript();
        nextNanos = System.nanoTime() + NUDGE_NANOS;
      }
    }
  }

  private synchronized void interruptScript() {
    Thread program = session.thread();
    // Starting loads classes, which an interrupt could break for the whole JVM.
    if (program != null && session.hasBridge() && !scriptHasEnded) {
      program.interrupt();
    }
  }

  /** Called on the program's thread, whose clean-up must not be cut short by an interrupt. */
  synchronized void scriptEnded() {
    scriptHasEnded = true;
    Thread.interrupted();
  }

  boolean hasEnded() {
    return thread.getState() == Thread.State.TERMINATED;
  }

  void awaitEnd() {
    if (!Thread.currentThread().equals(thread) && !join(thread)) {
      String warning =
          "A closed Node runtime is still in a Java or system call, and will end after it";
      session.settings.logger().log(Level.WARNING, warning);
    }
  }

  private static boolean join(@Nullable Thread other) {
    try {
      if (other != null) {
        other.join(PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
    return other == null || !other.isAlive();
  }
}
