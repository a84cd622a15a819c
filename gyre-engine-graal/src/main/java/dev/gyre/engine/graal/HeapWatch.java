package dev.gyre.engine.graal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread that looks after every world with a memory limit, for as long as there is any. */
final class HeapWatch {
  private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final Set<MemoryLimit> WATCHED = ConcurrentHashMap.newKeySet();
  private static @Nullable Thread thread;

  private HeapWatch() {}

  static synchronized void add(MemoryLimit limit) {
    WATCHED.add(limit);
    if (thread == null) {
      thread = new Thread(HeapWatch::watch, "gyre-heap-watch");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** The last to leave waits for the thread, so that closing a runtime leaves none. */
  static void remove(MemoryLimit limit) {
    Thread ending = removeAndTakeIdleThread(limit);
    if (ending != null) {
      LockSupport.unpark(ending);
      try {
        ending.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static synchronized @Nullable Thread removeAndTakeIdleThread(MemoryLimit limit) {
    WATCHED.remove(limit);
    Thread idle = WATCHED.isEmpty() ? thread : null;
    thread = idle == null ? thread : null;
    return idle;
  }

  private static synchronized boolean isWanted() {
    return Thread.currentThread().equals(thread);
  }

  private static void watch() {
    while (isWanted()) {
      try {
        WATCHED.forEach(MemoryLimit::look);
      } catch (OutOfMemoryError heapIsFull) {
        // This is when the watch is needed most.
      }
      LockSupport.parkNanos(PERIOD_NANOS);
    }
  }
}
