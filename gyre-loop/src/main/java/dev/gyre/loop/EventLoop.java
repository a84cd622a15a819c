package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Node.js's event loop.
 *
 * <pre>{@code
 * try (EventLoop loop = EventLoop.create()) {
 *   loop.setTimeout(Duration.ofMillis(100), () -> System.out.println("timer"));
 *   loop.setImmediate(() -> System.out.println("immediate"));
 *   loop.nextTick(() -> System.out.println("tick"));
 *   loop.run();
 * }
 * }</pre>
 *
 * <p>Each turn goes through the phases pending, idle and prepare, poll, check, close and timers.
 * After each callback comes a <i>drain</i>: all ticks, then all microtasks, until both are empty.
 *
 * <p>A loop belongs to the thread that made it, or that last called {@link #run}. Unless a method
 * says otherwise, calling it on any other thread throws {@link IllegalStateException}; other
 * threads use {@link #execute}. What a callback throws goes to {@link #onUncaughtError}, or else
 * out of {@link #run}.
 */
public abstract class EventLoop implements Executor, AutoCloseable {
  /** Only Gyre extends this class. */
  protected EventLoop() {}

  /** Makes a loop with Node 24's order, the best backend here, and a pool of four threads. */
  public static EventLoop create() {
    return builder().build();
  }

  /** Starts making a loop with other settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Runs {@code callback} once, in a timers phase at least {@code delay} from now. The delay is
   * truncated to milliseconds, and anything under 1 ms counts as 1 ms.
   */
  public abstract Timeout setTimeout(Duration delay, Runnable callback);

  /**
   * Runs {@code callback} in a timers phase every {@code period}, counted from the start of each
   * call, until it is cancelled. Missed periods are not made up.
   */
  public abstract Timeout setInterval(Duration period, Runnable callback);

  /** Runs {@code callback} in the next check phase to begin. */
  public abstract Immediate setImmediate(Runnable callback);

  /** Runs {@code callback} in the drain after the current callback, ahead of its microtasks. */
  public abstract void nextTick(Runnable callback);

  /** Runs {@code callback} in the drain after the current callback, once no tick is left. */
  public abstract void queueMicrotask(Runnable callback);

  /**
   * Runs {@code task} in a poll phase. Safe from any thread; one thread's tasks keep their order. A
   * loop does not wait for tasks that have yet to be posted: {@link #onWake} makes it wait.
   *
   * @throws java.util.concurrent.RejectedExecutionException if the loop is closed
   */
  @Override
  public abstract void execute(Runnable task);

  /**
   * Runs {@code work} on the pool, then {@code done} in a poll phase with what it threw or
   * returned.
   */
  public abstract <T extends @Nullable Object> Request queueWork(
      Callable<T> work, BiConsumer<@Nullable Throwable, @Nullable T> done);

  /** Makes a timer handle, which is not started. */
  public abstract TimerHandle newTimer(Runnable callback);

  /** Runs {@code callback} in every idle phase. While it is started, poll does not block. */
  public abstract PhaseHandle onIdle(Runnable callback);

  /** Runs {@code callback} in every prepare phase, just before poll. */
  public abstract PhaseHandle onPrepare(Runnable callback);

  /** Runs {@code callback} in every check phase, after poll and before the immediates. */
  public abstract PhaseHandle onCheck(Runnable callback);

  /** Runs {@code callback} in a poll phase after any thread calls {@link AsyncHandle#send}. */
  public abstract AsyncHandle onWake(Runnable callback);

  /**
   * Sends what callbacks throw to {@code handler}, and lets the loop go on as Node does after
   * {@code uncaughtException}. What the handler itself throws ends the run.
   */
  public abstract void onUncaughtError(Consumer<Throwable> handler);

  /**
   * Drains, then turns until nothing keeps the loop alive or {@link #stop} is called. Any thread
   * may run a loop that is not running, and so becomes its owner.
   *
   * <p>An uncaught error ends the run at once and is thrown from here. What had not run yet stays
   * queued for the next run.
   */
  public final void run() {
    run(RunMode.DEFAULT);
  }

  /**
   * As {@link #run()}, for as long as {@code mode} says.
   *
   * @return whether the loop is still alive
   */
  public abstract boolean run(RunMode mode);

  /** Ends the run after the current turn, in which poll does not block. */
  public abstract void stop();

  /**
   * Whether a referenced timer, immediate or active handle, an unfinished request, or a close
   * callback is left.
   */
  public abstract boolean isAlive();

  /**
   * The wall clock, to the millisecond. In a simulation it is simulated, so take the time from here
   * in code that you will test there.
   */
  public abstract InstantSource clock();

  /** A source of secure random numbers. In a simulation they come from its seed instead. */
  public abstract RandomGenerator random();

  /** Whether the calling thread owns this loop. Safe from any thread. */
  public abstract boolean isLoopThread();

  /** Whose order this loop keeps. Safe from any thread. */
  public abstract Profile profile();

  /** The backend in use, such as {@code "epoll"}. Safe from any thread. */
  public abstract String backendName();

  /** The handles that have not been closed, oldest first. */
  public abstract List<Handle> openHandles();

  /** As {@link #close(Duration)}, without waiting for work that is running on the pool. */
  @Override
  public abstract void close();

  /**
   * Closes every open handle, fails the requests that have not started with {@code ECANCELED}, runs
   * their callbacks, and releases the loop's descriptors and threads. Timers, immediates and posted
   * tasks are dropped. Any thread may close a loop that is not running.
   *
   * @param patience how long to wait for work that is running on the pool
   * @return a description of each piece of work that outlasted that. It is interrupted and never
   *     called back; its thread, a daemon, ends when it returns
   */
  public abstract List<String> close(Duration patience);

  /** Not for users. */
  protected abstract Machinery.Promises promises();

  /** Settings for a new loop. */
  public static final class Builder {
    private static final int LARGEST_POOL = 1024;

    private Profile profile = Profile.NODE24;
    private @Nullable String backend;
    private int poolSize = 4;

    private Builder() {}

    /** Whose order to keep. The default is {@link Profile#NODE24}. */
    public Builder profile(Profile profile) {
      this.profile = requireNonNull(profile, "profile");
      return this;
    }

    /**
     * Names the backend: {@code "nio"} runs anywhere, and {@code "epoll"} and {@code "io_uring"}
     * need Linux, Java 25 and {@code gyre-linux}. The default is {@code "epoll"} if it is
     * available. Where the kernel refuses {@code "io_uring"} the loop gets epoll, as {@link
     * EventLoop#backendName} then says.
     */
    public Builder backend(String name) {
      this.backend = requireNonNull(name, "name");
      return this;
    }

    /** How many threads the pool may start, from 1 to 1,024. The default is 4. */
    public Builder poolSize(int threads) {
      if (threads < 1 || threads > LARGEST_POOL) {
        throw new IllegalArgumentException(
            "The pool size must be from 1 to " + LARGEST_POOL + ", not " + threads);
      }
      this.poolSize = threads;
      return this;
    }

    /**
     * Makes the loop, owned by the calling thread.
     *
     * @throws IllegalArgumentException if the named backend is not available
     */
    public EventLoop build() {
      return Installed.MACHINERY.createLoop(profile, backend, poolSize);
    }
  }
}
