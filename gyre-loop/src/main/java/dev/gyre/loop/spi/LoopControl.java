package dev.gyre.loop.spi;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Profile;
import dev.gyre.loop.Timeout;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What Gyre's own modules may do to a loop beyond its public API. */
public abstract class LoopControl {
  /** The door into {@code dev.gyre.loop}, which that package installs. */
  public interface Access {
    EventLoop create(Backend backend, Profile profile);

    LoopControl control(EventLoop loop);
  }

  private static @Nullable Access access;

  public static void install(Access installed) {
    access = installed;
  }

  /** Makes a loop on a given backend, which the loop then owns. */
  public static EventLoop createLoop(Backend backend, Profile profile) {
    return access().create(backend, profile);
  }

  public static LoopControl of(EventLoop loop) {
    return access().control(loop);
  }

  private static Access access() {
    try {
      MethodHandles.lookup().ensureInitialized(EventLoop.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("EventLoop is public", e);
    }
    return Objects.requireNonNull(access);
  }

  public abstract Backend backend();

  public abstract void addObserver(LoopObserver observer);

  public abstract void removeObserver(LoopObserver observer);

  /** The open handles, oldest first. */
  public abstract List<Handle> openHandles();

  /** The handles that keep the loop alive, by themselves or by a request; oldest first. */
  public abstract List<Handle> holdingHandles();

  /** Whether the next period of a timer is queued by the time its callback starts. */
  public abstract boolean isQueuedAgainAlready(Timeout timeout);

  /** Runs code as the main script, then drains as the profile does after one. */
  public abstract void runScript(Runnable script);

  /** Runs code outside the turns with no drain after it. Returns false if it threw. */
  public abstract boolean runWithoutDrain(Runnable code);

  /** Runs turns until the loop is dead or stopped, with no drain first. */
  public abstract void runTurns();

  /** Drains inside a callback that stands for several, as a message port does. */
  public abstract void drain();

  /** Runs the microtasks and leaves the ticks, as after {@code exit} or a browser's listener. */
  public abstract void runMicrotasks();

  /** Queues a report of promise rejections, for when the drain has nothing else left to run. */
  public abstract void queueRejectionReport(Runnable report);

  /** Treats an error as if a callback had thrown it, but without ending that callback. */
  public abstract void reportUncaught(Throwable error);

  /** Queues a browser's task, such as a message: due at once, and outside any chain of timers. */
  public abstract void postTask(Runnable task);

  /** How many ticks, each queued after the one before had started, led to the running code. */
  public abstract int tickDepth();
}
