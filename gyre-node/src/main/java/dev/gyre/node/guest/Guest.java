package dev.gyre.node.guest;

import dev.gyre.engine.Exports;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A program that takes calls from an application. It has a thread here, on which its {@link Host}
 * is called and may call its functions. {@link #drain}, {@link #offload}, {@link #keep} and {@link
 * #onClose} are for that thread; the rest is safe from any.
 *
 * <p>A value from the program lasts until the host's method or export returns, unless it is kept.
 */
public interface Guest {
  /** The application's side. */
  interface Host {
    /** Defines what the program finds as {@code binding('embed.Host')}. */
    void define(Exports exports);

    /** Does one piece of waiting work, and says whether there may be more. */
    boolean step();

    /** What an earlier call left behind has failed, and the program has gone on all the same. */
    void leftoverFailed(String how);

    /** For a host in another process: see {@link dev.gyre.engine.Engine.Host#releaseDropped}. */
    default void releaseDropped() {}

    /** Nothing but releasing is left to do, which an interrupt must not cut short. */
    void scriptEnded();
  }

  /**
   * Gives the exit code once all is released, or fails: with an {@link OutOfMemoryError} if the
   * program passed its limit.
   */
  CompletableFuture<Integer> start();

  /** Null before {@link #start}. */
  @Nullable Thread thread();

  /** Ends the program, even in an endless loop. */
  void terminate();

  /** Stops what is running. That ends the program, unless it was left behind by an earlier call. */
  void challenge();

  /** How long Gyre's own loading has held the program up so far. */
  long loadingNanos();

  /** Has {@link Host#step} called until it finds no more. */
  void wake();

  /** Runs a task on the program's thread, unless the program has ended. */
  void post(Runnable task);

  /** Runs the program's ticks and microtasks. */
  void drain();

  /** Runs blocking work on another thread, and then {@code done} on the program's. */
  void offload(
      Callable<@Nullable Object> work, BiConsumer<@Nullable Throwable, @Nullable Object> done);

  /** Makes a value last for as long as Java refers to the result. */
  Object keep(Object value);

  void onClose(Runnable closer);
}
