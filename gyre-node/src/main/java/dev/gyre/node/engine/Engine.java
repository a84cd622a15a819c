package dev.gyre.node.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JavaScript world, used on the thread that opened it unless a method says otherwise. */
public interface Engine extends AutoCloseable {
  /** Stands for JavaScript's {@code null}; Java's stands for {@code undefined}. */
  Object NULL = new Object();

  /** What the engine asks of the loop. The engine itself queues nothing and never drains. */
  interface Host {
    void queueMicrotask(Runnable job);

    /** A promise with no handler was rejected. */
    void promiseRejected(Object promise, Object reason);

    /** Such a promise got its first handler. */
    void rejectionHandled(Object promise);

    /** A promise's {@code resolve} or {@code reject} was called after one of them had been. */
    void settledAgain(String how, Object promise, Object value);
  }

  /** Compiles {@code body} as a function; {@code name} is the file that its stack frames show. */
  JsFunction compileFunction(String name, String body, List<String> parameters, boolean strict);

  /** Runs a classic script in the global scope, and returns its last value. */
  Object runScript(String name, String source);

  /** Where in the program's own files an exception was thrown, or an error object made. */
  @Nullable SourceLocation locate(Object exceptionOrError);

  /** The innermost running frame that is in the program's own files. */
  @Nullable SourceLocation caller();

  /** Lets weak references go and finalizers run. Called when no JavaScript is running. */
  void settle();

  /** Makes running JavaScript throw {@code reason}, which it cannot catch. Safe from any thread. */
  void interrupt(Error reason);

  /** Turns every later call of a {@link JsFunction} or job into nothing. */
  void silence();

  @Override
  void close();
}
