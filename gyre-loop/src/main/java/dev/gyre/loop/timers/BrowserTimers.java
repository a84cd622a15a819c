package dev.gyre.loop.timers;

import dev.gyre.loop.spi.CallbackQueue;
import java.util.IdentityHashMap;

/**
 * A browser's tasks: timers and messages in one queue, by due time and then by creation, each
 * followed by a drain. Due times are exact, not rounded to milliseconds.
 */
public final class BrowserTimers extends Timers {
  private static final int DEEPEST_UNCLAMPED_LEVEL = 5;
  private static final long CLAMP_MILLIS = 4;

  /** A waiting timer, and how many timers, each made by the one before, led to it. */
  private record Task(TimeoutImpl timeout, int level) {}

  private final DueHeap<Task> tasksByDueNanos = new DueHeap<>();
  private final IdentityHashMap<TimeoutImpl, DueHeap.Entry<Task>> waiting = new IdentityHashMap<>();
  private final TimerHandleImpl handle;
  private int runningLevel;
  private int referencedTimers;

  BrowserTimers(TimerPhase phase) {
    super(phase);
    handle = TimerHandleImpl.internal(phase, this::runDueTasks);
  }

  @Override
  long shortestMillis() {
    return 0;
  }

  @Override
  void start(TimeoutImpl timeout) {
    if (runningLevel > DEEPEST_UNCLAMPED_LEVEL) {
      timeout.durationMillis = Math.max(CLAMP_MILLIS, timeout.durationMillis);
    }
    enqueue(new Task(timeout, runningLevel + 1));
  }

  public void post(Runnable callback) {
    TimeoutImpl timeout = new TimeoutImpl(this, callback, 0, /* repeats= */ false);
    enqueue(new Task(timeout, 0));
    dispatcher.scheduled(CallbackQueue.TIMER, timeout);
  }

  private void enqueue(Task task) {
    cancel(task.timeout);
    DueHeap.Entry<Task> entry = new DueHeap.Entry<>(task);
    waiting.put(task.timeout, entry);
    referencedTimers += task.timeout.referenced ? 1 : 0;
    long delayNanos = task.timeout.durationMillis * Clock.NANOS_PER_MILLI;
    tasksByDueNanos.schedule(entry, clock.readNanos() + delayNanos);
    arm();
  }

  @Override
  void cancel(TimeoutImpl timeout) {
    DueHeap.Entry<Task> entry = waiting.remove(timeout);
    if (entry != null) {
      tasksByDueNanos.remove(entry);
      referencedTimers -= timeout.referenced ? 1 : 0;
      handle.setReferenced(referencedTimers > 0);
    }
  }

  @Override
  void referenceChanged(TimeoutImpl timeout) {
    if (waiting.containsKey(timeout)) {
      referencedTimers += timeout.referenced ? 1 : -1;
      handle.setReferenced(referencedTimers > 0);
    }
  }

  private void runDueTasks() {
    long nowNanos = clock.readNanos();
    try {
      // The count lets I/O in between a chain of tasks, even on a clock that stands still.
      for (int left = waiting.size(); left > 0 && tasksByDueNanos.hasDue(nowNanos); left--) {
        run(tasksByDueNanos.first().owner);
      }
    } finally {
      runningLevel = 0;
      arm();
    }
  }

  private void run(Task task) {
    TimeoutImpl timeout = task.timeout;
    cancel(timeout);
    runningLevel = task.level;
    if (timeout.repeats) {
      timeout.refresh(); // Chromium queues the next period before it calls back.
    }
    timeout.fire();
    runningLevel = 0;
    dispatcher.drain();
  }

  private void arm() {
    if (!tasksByDueNanos.isEmpty()) {
      long dueNanos = tasksByDueNanos.first().due();
      long dueMillis = Math.floorDiv(dueNanos + Clock.NANOS_PER_MILLI - 1, Clock.NANOS_PER_MILLI);
      handle.arm(dueNanos <= clock.readNanos() ? 0 : dueMillis - clock.read());
    }
    handle.setReferenced(referencedTimers > 0);
  }
}
