package dev.gyre.engine;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The Node-API add-ons of one program. They are opened with an array of hooks, in this order:
 *
 * <ol>
 *   <li>the prototype of Node's buffers;
 *   <li>{@code beginTask(name, resource)}, which gives a task in the current asynchronous context;
 *   <li>{@code enterTask(task, resource)}, which gives the function that leaves it;
 *   <li>{@code endTask(task)};
 *   <li>{@code reportUncaught(error)};
 *   <li>{@code warnOfUncaught(error)}, for one that an older add-on's thread-safe function left.
 * </ol>
 */
public interface Addons {
  /** What add-ons ask of the loop. */
  interface Host {
    /**
     * Runs {@code work} on the pool, and then {@code done} as a callback, with whether it was
     * cancelled. Returns what cancels it, and says whether that was in time.
     */
    BooleanSupplier queueWork(Runnable work, Consumer<Boolean> done);

    /** Opens a channel that keeps the loop alive. */
    Channel openChannel(Runnable step);
  }

  /** The way from an add-on's threads to the loop. */
  interface Channel {
    /** Has the step run once more, as a callback. Safe from any thread. */
    void send();

    void setKeepsAlive(boolean keepsAlive);

    /** Drops the steps that have yet to run. */
    void close();
  }

  /**
   * An object of functions for JavaScript.
   *
   * <ul>
   *   <li>{@code load(path, url, isGlobal, exports)}: an array of the add-on's exports, or a string
   *       that says why it cannot be loaded. The caller has checked that the file is whole.
   *   <li>{@code isExternal(value)}, and {@code isBorrowed(buffer)} for one on an add-on's memory.
   * </ul>
   */
  Object functions();

  /** Turns the add-ons' threads away, once the engine is silenced. It waits for nothing. */
  void stop();

  /** After {@link #stop}: waits for work that is running, then runs hooks and finalizers. */
  void cleanUp();
}
