package dev.gyre.loop.drain;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.LoopObserver;
import dev.gyre.loop.spi.MicrotaskQueue;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The doorway through which every callback passes, and the drain that follows it.
 *
 * <p>With no handler for uncaught errors, a callback's error flies out of any method here, and on
 * out of {@code run()}. Callers keep their queues in fields, so that a later run loses nothing.
 */
public final class Dispatcher {
  private static final Consumer<Runnable> RUN = Runnable::run;

  private final ArrayDeque<Runnable> ticks = new ArrayDeque<>();
  private final ArrayDeque<Runnable> microtasks = new ArrayDeque<>();
  private final ArrayDeque<Runnable> rejectionReports = new ArrayDeque<>();
  private @Nullable MicrotaskQueue enginesMicrotasks;
  private int tickDepth;

  public @Nullable LoopObserver observer;
  public @Nullable Consumer<Throwable> uncaughtHandler;
  public Runnable afterUncaught = () -> {};

  /** Calls back and then drains. As in Node, a throw postpones the drain. */
  public <T extends @Nullable Object> void dispatch(
      CallbackQueue queue, Object source, Consumer<? super T> callback, T argument) {
    if (call(queue, source, callback, argument)) {
      drain();
    }
  }

  public void dispatch(CallbackQueue queue, Object source, Runnable callback) {
    dispatch(queue, source, RUN, callback);
  }

  public boolean call(CallbackQueue queue, Object source, Runnable callback) {
    return call(queue, source, RUN, callback);
  }

  /** Returns false if the callback threw and the handler took the error. */
  private <T extends @Nullable Object> boolean call(
      CallbackQueue queue, Object source, Consumer<? super T> callback, T argument) {
    LoopObserver watching = observer;
    if (watching != null) {
      watching.callbackStarted(queue, source);
    }
    Throwable thrown = null;
    try {
      callback.accept(argument);
      return true;
    } catch (Throwable error) {
      thrown = error;
      reportUncaught(error);
      return false;
    } finally {
      if (watching != null) {
        watching.callbackEnded(thrown);
      }
    }
  }

  /**
   * Runs ticks, then microtasks, then reports of rejected promises, until none is left. Returns
   * false if a throw abandoned it.
   */
  public boolean drain() {
    return (enginesMicrotasks == null && isDrained()) || drainQueues();
  }

  private boolean isDrained() {
    return ticks.isEmpty() && microtasks.isEmpty() && rejectionReports.isEmpty();
  }

  private boolean drainQueues() {
    LoopObserver watching = observer;
    if (watching != null) {
      watching.drainStarted();
    }
    try {
      boolean reports;
      do {
        while (!ticks.isEmpty()) {
          tickDepth++;
          if (!runQueued(ticks)) {
            return false;
          }
        }
        runMicrotasks();
        reports = ticks.isEmpty() && !rejectionReports.isEmpty();
        if (reports && !runQueued(rejectionReports)) {
          return false;
        }
      } while (reports || !ticks.isEmpty());
      return true;
    } finally {
      tickDepth = 0;
      if (watching != null) {
        watching.drainEnded();
      }
    }
  }

  /** Runs what the queue holds now, up to the first throw. */
  private boolean runQueued(ArrayDeque<Runnable> queue) {
    for (int left = queue.size(); left > 0; left--) {
      Runnable next = queue.remove();
      if (!call(CallbackQueue.TICK, next, next)) {
        return false;
      }
    }
    return true;
  }

  /** Unlike a tick, a microtask that throws does not stop the ones behind it. */
  public void runMicrotasks() {
    for (Runnable next = microtasks.poll(); next != null; next = microtasks.poll()) {
      call(CallbackQueue.MICROTASK, next, next);
    }
    while (enginesMicrotasks != null) {
      try {
        enginesMicrotasks.runAll();
        return;
      } catch (Throwable error) {
        reportUncaught(error);
      }
    }
  }

  /** From now on, microtasks wait in {@code queue}, among an engine's own. */
  public void useMicrotasks(MicrotaskQueue queue) {
    enginesMicrotasks = queue;
    observe(observer);
  }

  public void observe(@Nullable LoopObserver next) {
    observer = next;
    if (enginesMicrotasks != null) {
      enginesMicrotasks.reportTo(isFollowingJobs() ? next : null);
    }
  }

  public boolean isFollowingJobs() {
    return observer != null && observer.followsJobs();
  }

  public void nextTick(Runnable tick) {
    ticks.add(tick);
    scheduled(CallbackQueue.TICK, tick);
  }

  public void queueMicrotask(Runnable microtask) {
    if (enginesMicrotasks == null) {
      microtasks.add(microtask);
    } else {
      enginesMicrotasks.add(() -> call(CallbackQueue.MICROTASK, microtask, microtask));
    }
    scheduled(CallbackQueue.MICROTASK, microtask);
  }

  public void queueRejectionReport(Runnable report) {
    rejectionReports.add(report);
  }

  public int tickDepth() {
    return tickDepth;
  }

  public void reportUncaught(Throwable error) {
    if (uncaughtHandler == null) {
      throw Dispatcher.<RuntimeException>unchanged(error);
    }
    uncaughtHandler.accept(error);
    afterUncaught.run();
  }

  public void scheduled(CallbackQueue queue, Object source) {
    if (observer != null) {
      observer.scheduled(queue, source);
    }
  }

  public void cancelled(Object source) {
    if (observer != null) {
      observer.cancelled(source);
    }
  }

  @SuppressWarnings("unchecked") // Lets run() throw exactly what the callback threw.
  private static <E extends Throwable> RuntimeException unchanged(Throwable error) throws E {
    throw (E) error;
  }
}
