package dev.gyre.loop.spi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pool of the real backends. Its threads start as work needs them. */
public final class ThreadPool implements Pool {
  /** As in libuv. Native code that recurses, such as an add-on's parser, counts on it. */
  private static final long STACK_BYTES = 8 << 20;

  private final int size;
  private final Runnable wakeLoop;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();
  private final Condition workFinished = lock.newCondition();
  private final ArrayDeque<Work> waiting = new ArrayDeque<>();
  private final ArrayDeque<Runnable> finished = new ArrayDeque<>();
  private final List<Worker> workers = new ArrayList<>();
  private int idleThreads;
  private boolean oneIsWaking;
  private boolean closed;

  /** Touched only by the loop's thread. */
  private final ArrayDeque<Runnable> reporting = new ArrayDeque<>();

  public ThreadPool(int size, Runnable wakeLoop) {
    this.size = size;
    this.wakeLoop = wakeLoop;
  }

  @Override
  public void submit(Work work) {
    lock.lock();
    try {
      waiting.add(work);
      if (waiting.size() > idleThreads && workers.size() < size) {
        Worker worker = new Worker("gyre-pool-" + (workers.size() + 1));
        workers.add(worker);
        worker.thread.start();
      }
      wakeOneIfNeeded();
    } finally {
      lock.unlock();
    }
  }

  /** Each woken thread wakes the next, so a burst of short work costs the loop one wake-up. */
  private void wakeOneIfNeeded() {
    if (!oneIsWaking && idleThreads > 0 && !waiting.isEmpty()) {
      oneIsWaking = true;
      workArrived.signal();
    }
  }

  @Override
  public boolean cancel(Work work) {
    lock.lock();
    try {
      if (!waiting.remove(work)) {
        return false;
      }
    } finally {
      lock.unlock();
    }
    report(work::report);
    return true;
  }

  @Override
  public List<Work> waiting() {
    lock.lock();
    try {
      return List.copyOf(waiting);
    } finally {
      lock.unlock();
    }
  }

  @Override
  public List<Work> awaitRunning(long nanos) {
    lock.lock();
    try {
      try {
        for (long left = nanos; left > 0 && !running().isEmpty(); ) {
          left = workFinished.awaitNanos(left);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      return running();
    } finally {
      lock.unlock();
    }
  }

  /** Runs {@code report} in poll, in turn with finished work. Safe from any thread. */
  public void report(Runnable report) {
    boolean first;
    lock.lock();
    try {
      first = addFinished(report);
    } finally {
      lock.unlock();
    }
    if (first) {
      wakeLoop.run();
    }
  }

  /** Reports the work finished so far, if any. What finishes meanwhile waits for the next poll. */
  boolean reportFinished() {
    lock.lock();
    try {
      while (!finished.isEmpty()) {
        reporting.add(finished.remove());
      }
    } finally {
      lock.unlock();
    }
    boolean any = !reporting.isEmpty();
    while (!reporting.isEmpty()) {
      reporting.remove().run();
    }
    return any;
  }

  /** Drops waiting work, and ends the idle threads. A busy one is interrupted, and ends later. */
  public void close() {
    List<Thread> idle = new ArrayList<>();
    lock.lock();
    try {
      closed = true;
      waiting.clear();
      workArrived.signalAll();
      for (Worker worker : workers) {
        if (worker.current == null) {
          idle.add(worker.thread);
        } else {
          worker.thread.interrupt();
        }
      }
    } finally {
      lock.unlock();
    }
    try {
      for (Thread thread : idle) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<Work> running() {
    return workers.stream().flatMap(worker -> Stream.ofNullable(worker.current)).toList();
  }

  /** Returns whether the loop must be woken; otherwise an earlier report has done so. */
  private boolean addFinished(Runnable report) {
    finished.add(report);
    return finished.size() == 1;
  }

  private final class Worker {
    final Thread thread;

    /** Guarded by the lock. */
    @Nullable Work current;

    Worker(String name) {
      thread = new Thread(null, this::serve, name, STACK_BYTES);
      thread.setDaemon(true);
    }

    private void serve() {
      for (Work work = awaitWork(); work != null; work = awaitWork()) {
        do {
          work.perform();
          work = finishAndTakeNext(work);
        } while (work != null);
      }
    }

    /** Returns null once the pool is closed. */
    private @Nullable Work awaitWork() {
      lock.lock();
      try {
        while (waiting.isEmpty() && !closed) {
          idleThreads++;
          workArrived.awaitUninterruptibly();
          idleThreads--;
          oneIsWaking = false;
        }
        Work work = takeNext();
        wakeOneIfNeeded();
        return work;
      } finally {
        lock.unlock();
      }
    }

    /** Both under one lock, for which a busy pool contends with the loop. */
    private @Nullable Work finishAndTakeNext(Work done) {
      boolean first;
      Work next;
      lock.lock();
      try {
        first = addFinished(done::report);
        next = takeNext();
        workFinished.signalAll();
      } finally {
        lock.unlock();
      }
      if (first) {
        wakeLoop.run();
      }
      return next;
    }

    private @Nullable Work takeNext() {
      Thread.interrupted(); // An interrupt was meant for earlier work.
      current = waiting.poll();
      return current;
    }
  }
}
