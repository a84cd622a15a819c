package dev.gyre.engine.v8;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Brings V8's own work to the loop, as far as a script could notice it. */
final class Tasks {
  private final V8Engine engine;
  private final boolean deterministic;
  private final Thread thread = Thread.currentThread();
  private final Queue<Long> heldFinalizers = new ConcurrentLinkedQueue<>();
  private final Queue<Long> droppedChores = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> unstartedTimers = new ConcurrentLinkedQueue<>();
  private volatile boolean hadWaits;

  Tasks(V8Engine engine, boolean deterministic) {
    this.engine = engine;
    this.deterministic = deterministic;
  }

  /** Called on any thread, even inside a collection. */
  void posted(int kind, long id, Duration delay) {
    if (kind == Border.WAIT_TASK) {
      hadWaits = true;
    } else if (deterministic) {
      (kind == Border.FINALIZER_TASK ? heldFinalizers : droppedChores).add(id);
      return;
    }
    Runnable task = () -> run(id);
    if (delay.isZero()) {
      engine.host.post(task);
    } else if (kind == Border.WAIT_TASK && Thread.currentThread().equals(thread)) {
      engine.host.postAfter(delay, task);
    } else if (kind == Border.WAIT_TASK) {
      engine.host.post(() -> engine.host.postAfter(delay, task));
    } else {
      unstartedTimers.add(() -> engine.host.postAfter(delay, task));
    }
  }

  /** Between callbacks. Posting these would give a finished loop a turn that Node's lacks. */
  void startTimers() {
    for (Runnable start = unstartedTimers.poll(); start != null; start = unstartedTimers.poll()) {
      start.run();
    }
  }

  void postHeldFinalizers() {
    for (Long id = heldFinalizers.poll(); id != null; id = heldFinalizers.poll()) {
      long held = id;
      engine.host.post(
          () -> {
            run(held);
            postHeldFinalizers(); // V8 takes one registry at a time.
          });
    }
  }

  private void run(long id) {
    if (!engine.silenced) {
      long outcome = Request.RUN_TASK.send(engine.world, id);
      engine.interruptions.strike();
      engine.check(outcome);
      engine.microtasks.catchUp();
    }
  }

  /** Returns whether another program may follow in this isolate. */
  boolean finish() {
    droppedChores.forEach(id -> Request.DROP_TASK.send(engine.world, id));
    return !hadWaits && heldFinalizers.isEmpty();
  }
}
