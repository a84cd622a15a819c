package dev.gyre.trace.diagnostics;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.trace.Frame;
import dev.gyre.trace.Inspector;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports a callback that holds the loop too long, or a drain that starves it, while it is still
 * going on. It goes by real time, even in a simulation.
 */
public final class Watchdog implements AutoCloseable {
  /**
   * One hold-up of the loop.
   *
   * @param culprit such as {@code "a timer callback"} or {@code "a drain of 9 ticks and
   *     microtasks"}
   * @param soFar how long it had lasted when it was noticed
   * @param stack where it then was, innermost first; empty if it ended before that could be seen
   */
  public record Blockage(String culprit, Duration soFar, List<Frame> stack) {}

  /** A callback, or with no queue a drain. */
  private static final class Span {
    final long startNanos = System.nanoTime();
    final Thread thread = Thread.currentThread();
    final @Nullable CallbackQueue queue;
    volatile boolean ended;
    boolean reported;

    Span(@Nullable CallbackQueue queue) {
      this.queue = queue;
    }
  }

  private final long limitNanos;
  private final Inspector inspector;
  private final Consumer<Blockage> listener;
  private final Attachment attachment;
  private final Thread watcher = new Thread(this::keepWatch, "gyre-watchdog");
  private volatile @Nullable Span callback;
  private volatile @Nullable Span drain;
  private volatile long callbacksInDrain;
  private volatile boolean closed;

  private Watchdog(
      EventLoop loop, Duration limit, Inspector inspector, Consumer<Blockage> listener) {
    this.limitNanos = limit.toNanos();
    this.inspector = inspector;
    this.listener = listener;
    this.attachment = new Attachment(loop, new Observer());
  }

  /**
   * Starts watching. Call on the loop's thread; {@code listener} is called on the watchdog's, once
   * for each hold-up.
   *
   * @throws IllegalArgumentException if {@code limit} is under 1 ms
   */
  public static Watchdog watch(EventLoop loop, Duration limit, Consumer<Blockage> listener) {
    return watch(loop, limit, Inspector.forJava(), listener);
  }

  /** As {@link #watch(EventLoop, Duration, Consumer)}, for a program in another language. */
  public static Watchdog watch(
      EventLoop loop, Duration limit, Inspector inspector, Consumer<Blockage> listener) {
    if (limit.toMillis() < 1) {
      throw new IllegalArgumentException("The limit must be at least 1 ms, not " + limit);
    }
    Watchdog watchdog = new Watchdog(loop, limit, inspector, listener);
    watchdog.watcher.setDaemon(true);
    watchdog.watcher.start();
    return watchdog;
  }

  /** Stops watching. Call on the loop's thread. */
  @Override
  public void close() {
    attachment.detach();
    closed = true;
    LockSupport.unpark(watcher);
  }

  private void keepWatch() {
    while (!closed) {
      Span running = callback;
      Span draining = drain;
      long sleepNanos = check(running);
      if (draining != null && running != null && running.reported) {
        draining.reported = true; // The one callback is to blame, not the drain around it.
      } else if (callbacksInDrain > 1) {
        sleepNanos = Math.min(sleepNanos, check(draining));
      }
      LockSupport.parkNanos(sleepNanos);
    }
  }

  /** Reports the span if it is over the limit. Returns how long until it needs another look. */
  private long check(@Nullable Span span) {
    if (span == null || span.reported) {
      return limitNanos;
    }
    long lastedNanos = System.nanoTime() - span.startNanos;
    if (lastedNanos < limitNanos) {
      return limitNanos - lastedNanos;
    } else if (!span.ended) {
      span.reported = true;
      String culprit = describe(span.queue);
      List<Frame> stack = inspector.stackOf(span.thread);
      listener.accept(
          new Blockage(culprit, Duration.ofNanos(lastedNanos), span.ended ? List.of() : stack));
    }
    return 0;
  }

  private String describe(@Nullable CallbackQueue queue) {
    if (queue == null) {
      return "a drain of " + callbacksInDrain + " ticks and microtasks";
    }
    return switch (queue) {
      case SCRIPT -> "the main script";
      case IO -> "an I/O callback";
      case IMMEDIATE -> "an immediate";
      case TICK, MICROTASK -> "a " + queue.name().toLowerCase(Locale.ROOT);
      case TIMER, CLOSE -> "a " + queue.name().toLowerCase(Locale.ROOT) + " callback";
    };
  }

  private final class Observer implements LoopObserver {
    private int depth;
    private long started;

    @Override
    public void callbackStarted(CallbackQueue queue, Object source) {
      if (depth++ == 0) {
        callbacksInDrain = ++started;
        callback = new Span(queue);
      }
    }

    @Override
    public void callbackEnded(@Nullable Throwable error) {
      // The watch may have begun inside a callback.
      if (depth > 0 && --depth == 0) {
        end(callback);
        callback = null;
      }
    }

    @Override
    public void drainStarted() {
      started = 0;
      callbacksInDrain = 0;
      drain = new Span(null);
    }

    @Override
    public void drainEnded() {
      end(drain);
      drain = null;
    }

    private void end(@Nullable Span span) {
      if (span != null) {
        span.ended = true;
      }
    }
  }
}
