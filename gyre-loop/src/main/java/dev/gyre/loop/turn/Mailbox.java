package dev.gyre.loop.turn;

import dev.gyre.loop.drain.Dispatcher;
import dev.gyre.loop.spi.Backend;
import dev.gyre.loop.spi.CallbackQueue;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;

/** What other threads leave for the loop. The backend runs it in poll, after a wake-up. */
public final class Mailbox implements Runnable {
  /** Bounds a turn, so that a busy producer cannot starve timers and sockets. */
  private static final int TASKS_PER_TURN = 16_384;

  private static final int TASKS_PER_CHUNK = 1024;

  private final Backend backend;
  private final Dispatcher dispatcher;
  private final List<AsyncHandleImpl> asyncHandles = new CopyOnWriteArrayList<>();
  private final Queue<Runnable> tasks = new MpscUnboundedAtomicArrayQueue<>(TASKS_PER_CHUNK);
  private final Queue<Runnable> reports = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean wakeRequested = new AtomicBoolean();
  private volatile boolean closed;

  Mailbox(Backend backend, Dispatcher dispatcher) {
    this.backend = backend;
    this.dispatcher = dispatcher;
  }

  /** Safe from any thread. */
  public void post(Runnable task) {
    if (closed) {
      throw new RejectedExecutionException("The loop is closed");
    }
    tasks.add(task);
    wake();
  }

  /**
   * Runs a helper thread's result in poll, as a backend's report: it does its own dispatching. Safe
   * from any thread.
   */
  public void report(Runnable report) {
    if (!closed) {
      reports.add(report);
      wake();
    }
  }

  /** Safe from any thread. Calls share one wake-up until the loop has taken it. */
  void wake() {
    if (!wakeRequested.get() && !wakeRequested.getAndSet(true)) {
      backend.wakeup();
    }
  }

  @Override
  public void run() {
    wakeRequested.set(false);
    boolean finished = false;
    try {
      asyncHandles.forEach(
          AsyncHandleImpl::fireIfSent); // A snapshot: a callback may close any of them.
      for (int left = reports.size(); left > 0; left--) {
        reports.remove().run();
      }
      finished = runTasks();
    } finally {
      if (!finished) {
        wake();
      }
    }
  }

  private boolean runTasks() {
    for (int i = 0; i < TASKS_PER_TURN; i++) {
      Runnable task = tasks.poll();
      if (task == null) {
        return true;
      }
      dispatcher.dispatch(CallbackQueue.IO, task, task);
    }
    return false;
  }

  boolean hasTasks() {
    return !tasks.isEmpty();
  }

  void add(AsyncHandleImpl handle) {
    asyncHandles.add(handle);
  }

  void remove(AsyncHandleImpl handle) {
    asyncHandles.remove(handle);
  }

  void close() {
    closed = true;
  }
}
