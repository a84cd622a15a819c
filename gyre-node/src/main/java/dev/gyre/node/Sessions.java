package dev.gyre.node;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The workings of a pool. Futures are never completed under its lock. */
final class Sessions implements Caller, Session.Owner {
  private final Settings settings;
  private final int size;
  private final int queueCapacity;

  // Guarded by this.
  private final Set<Session> unreleased = new HashSet<>();
  private final Set<Session> live = new HashSet<>();
  private final Set<Session> used = new HashSet<>();
  private final Set<Session> busy = new HashSet<>();
  private final ArrayDeque<Session> idle = new ArrayDeque<>();
  private final ArrayDeque<Call<?>> queue = new ArrayDeque<>();
  private boolean closed;
  private long started;
  private long calls;
  private long failures;
  private long rejections;
  private Duration callTime = Duration.ZERO;
  private Duration waitTime = Duration.ZERO;

  Sessions(Settings settings, int size, int queueCapacity) {
    this.settings = settings;
    this.size = size;
    this.queueCapacity = queueCapacity;
  }

  /** One starts alone, so that the others find its code already parsed. */
  void start() {
    try {
      startOne().awaitStart();
      IntStream.range(1, size).mapToObj(i -> startOne()).toList().forEach(Session::awaitStart);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private synchronized List<Session> snapshot() {
    return List.copyOf(unreleased);
  }

  private synchronized void replenish() {
    while (!closed && live.size() < size) {
      startOne();
    }
  }

  private synchronized Session startOne() {
    unreleased.removeIf(Session::isReleased);
    Session session = new Session(settings, this);
    started++;
    live.add(session);
    unreleased.add(session);
    session.start();
    return session;
  }

  @Override
  public void submit(Call<?> call) {
    RuntimeException refusal = accept(call);
    if (refusal != null) {
      call.completeExceptionally(refusal);
    }
  }

  private synchronized @Nullable RuntimeException accept(Call<?> call) {
    if (closed) {
      return closure();
    }
    // A runtime that is being replaced has room for a call too.
    if (queue.size() - (size - busy.size()) >= queueCapacity) {
      rejections++;
      return new RejectedExecutionException(
          "All %d runtimes are busy, and %d calls are waiting".formatted(size, queue.size()));
    }
    long queuedNanos = System.nanoTime();
    call.onEnd = failed -> count(call.beganNanos, queuedNanos, failed);
    call.holdsRuntime = true;
    call.onCancel = this::withdraw;
    queue.add(call);
    replenish();
    dispatch();
    return null;
  }

  private synchronized void count(@Nullable Long beganNanos, long queuedNanos, boolean failed) {
    if (beganNanos != null) {
      calls++;
      failures += failed ? 1 : 0;
      waitTime = waitTime.plusNanos(beganNanos - queuedNanos);
      callTime = callTime.plusNanos(System.nanoTime() - beganNanos);
    }
  }

  synchronized PoolStats stats() {
    return new PoolStats(
        size,
        busy.size(),
        queue.size(),
        started - size,
        calls,
        failures,
        rejections,
        callTime,
        waitTime);
  }

  private synchronized void withdraw(Call<?> call) {
    queue.remove(call);
  }

  /** The runtime that was used last goes first, since its code and data are the warmest. */
  private void dispatch() {
    while (!queue.isEmpty() && !idle.isEmpty()) {
      Session session = idle.pop();
      if (session.offer(queue.element()) == null) {
        queue.remove();
        used.add(session);
        busy.add(session);
      }
    }
  }

  @Override
  public void callEnded(Session session, Call<?> call) {
    if (call.holdsRuntime) {
      ready(session);
    }
  }

  @Override
  public synchronized void ready(Session session) {
    if (live.contains(session)) {
      busy.remove(session);
      idle.push(session);
      dispatch();
    }
  }

  /** Runtimes that end before any call would end for ever, so a call meets only two of those. */
  @Override
  public synchronized boolean takeBack(Call<?> call, boolean wasFirst) {
    if (closed || !call.holdsRuntime || (wasFirst && call.wasTakenBack)) {
      return false;
    }
    call.wasTakenBack |= wasFirst;
    call.completer = null;
    call.onCancel = this::withdraw;
    queue.addFirst(call);
    dispatch();
    return true;
  }

  /**
   * A runtime that ends unused would probably do so again. So it is replaced only for a call, and
   * if it could not even start, one call is told why.
   */
  @Override
  public void ended(Session session, RuntimeEndedException reason) {
    Call<?> disappointed;
    synchronized (this) {
      live.remove(session);
      idle.remove(session);
      busy.remove(session);
      boolean wasUsed = used.remove(session);
      disappointed = wasUsed ? null : queue.poll();
      if (wasUsed || !queue.isEmpty()) {
        replenish();
      }
    }
    if (disappointed != null) {
      disappointed.completeExceptionally(reason);
    }
  }

  void close() {
    List<Call<?>> queued;
    synchronized (this) {
      closed = true;
      queued = List.copyOf(queue);
      queue.clear();
    }
    List<Session> sessions = snapshot();
    sessions.forEach(Session::close);
    queued.forEach(call -> call.completeExceptionally(closure()));
    sessions.forEach(Session::awaitRelease);
  }

  private static RuntimeEndedException closure() {
    return new RuntimeEndedException("The pool was closed", null, null);
  }
}
