package dev.gyre.loop.spi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The pool of the real backends. Its threads start as work needs them. */
public final class ThreadPool implements Pool {
  private final int size;
  private final Runnable wakeLoop;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();
  private final ArrayDeque<Work> waiting = new ArrayDeque<>();
  private final ArrayDeque<Runnable> finished = new ArrayDeque<>();
  private final List<Thread> threads = new ArrayList<>();
  private int idleThreads;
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
      if (waiting.size() > idleThreads && threads.size() < size) {
        Thread thread = new Thread(this::serve, "gyre-pool-" + (threads.size() + 1));
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
      }
      workArrived.signal();
    } finally {
      lock.unlock();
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

  /** Reports the work finished so far. Work that finishes meanwhile waits for the next poll. */
  public void reportFinished() {
    lock.lock();
    try {
      while (!finished.isEmpty()) {
        reporting.add(finished.remove());
      }
    } finally {
      lock.unlock();
    }
    try {
      while (!reporting.isEmpty()) {
        reporting.remove().run();
      }
    } finally {
      if (!reporting.isEmpty()) {
        wakeLoop.run();
      }
    }
  }

  /** Drops the work that has not started. Each thread ends once its current work is done. */
  public void close() {
    lock.lock();
    try {
      closed = true;
      waiting.clear();
      workArrived.signalAll();
    } finally {
      lock.unlock();
    }
  }

  private void serve() {
    for (Work work = take(); work != null; work = take()) {
      work.perform();
      report(work::report);
    }
  }

  private @Nullable Work take() {
    lock.lock();
    try {
      while (waiting.isEmpty() && !closed) {
        idleThreads++;
        workArrived.awaitUninterruptibly();
        idleThreads--;
      }
      return waiting.poll();
    } finally {
      lock.unlock();
    }
  }

  /** Runs {@code report} in poll, in turn with finished work. Safe from any thread. */
  public void report(Runnable report) {
    boolean first;
    lock.lock();
    try {
      first = finished.isEmpty();
      finished.add(report);
    } finally {
      lock.unlock();
    }
    if (first) {
      wakeLoop.run();
    }
  }
}
