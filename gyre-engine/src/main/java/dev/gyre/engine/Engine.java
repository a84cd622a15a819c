package dev.gyre.engine;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One JavaScript world, used on the thread that opened it unless a method says otherwise. */
public interface Engine extends AutoCloseable {
  /** Stands for JavaScript's {@code null}; Java's stands for {@code undefined}. */
  Object NULL = new Object();

  /** What the engine asks of the loop. Nothing that it asks for keeps the loop alive. */
  interface Host {
    /** Runs the engine's own work, such as a finalizer, as a callback. Safe from any thread. */
    void post(Runnable task);

    /** As {@link #post}, after a delay. Returns what withdraws the task. */
    Runnable postAfter(Duration delay, Runnable task);

    /**
     * Lets go of the {@linkplain Engine#keep kept} values that another process has dropped. It may
     * be called in the middle of an allocation, so it must not run a script.
     */
    default void releaseDropped() {}

    /** The error that scripts see in place of a Java exception. */
    NodeError toError(Throwable exception);
  }

  /** Compiles {@code body} as a function; {@code name} is the file that its stack frames show. */
  JsFunction compileFunction(String name, String body, List<String> parameters, boolean strict);

  /** Runs a classic script in the global scope, and returns its last value. */
  Object runScript(String name, String source);

  /** A value to pass to JavaScript, where it is an object with the functions of {@code group}. */
  @Nullable Object intrinsics(Intrinsics group);

  Microtasks microtasks();

  Probe probe();

  Ledger ledger();

  /** Needs {@link Feature#INSPECTOR}. Safe from any thread. */
  default DebugTarget debugTarget() {
    throw new UnsupportedOperationException("This engine does not support " + Feature.INSPECTOR);
  }

  /** Called at most once, with the hooks that {@link Addons} lists. Null if it can load none. */
  default @Nullable Addons openAddons(Addons.Host host, Object hooks) {
    return null;
  }

  /** Where in the program's own files an exception was thrown, or an error object made. */
  @Nullable SourceLocation locate(Object exceptionOrError);

  /** The innermost running frame that is in the program's own files. */
  @Nullable SourceLocation caller();

  /**
   * Runs work whose values need not wait for Java's collector: those that it gets with {@link
   * Args#value} or as results may be let go when any later scope begins, unless they are
   * {@linkplain #keep kept}. Functions that it takes last as usual, as does all that a binding
   * takes meanwhile.
   */
  default <T extends @Nullable Object> T scoped(Supplier<T> work) {
    return work.get();
  }

  /** Makes a value outlast its scope, for as long as Java refers to it. */
  default Object keep(Object value) {
    return value;
  }

  /** Frees all that is unreachable, now. Finalizers follow through {@link Host#post}. */
  void collectGarbage();

  /** How many callbacks, listeners and pins have yet to end. */
  int liveHandles();

  /**
   * Makes the script that is running, or else the next one, unwind with {@code reason}. It can
   * catch nothing, even in {@code Atomics.wait}, but Java can. Safe from any thread.
   */
  void interrupt(Error reason);

  /** Takes back an interruption that has not struck yet. */
  void withdraw(Error reason);

  /** Says that the program is over: every later call of a {@link JsFunction} or job is nothing. */
  void silence();

  @Override
  void close();
}
