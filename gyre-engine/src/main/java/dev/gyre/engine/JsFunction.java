package dev.gyre.engine;

import org.jspecify.annotations.Nullable;

/**
 * A JavaScript function, for the loop's thread only. Calling it never drains. What it throws is an
 * unchecked exception, which should be left to fly: the loop or the calling script deals with it.
 */
public interface JsFunction extends Runnable {
  /** Calls it with arguments converted as {@link NativeFunction} says. */
  void call(@Nullable Object... arguments);

  /** As {@link #call}, with the result at index 0. */
  Args evaluate(@Nullable Object... arguments);

  /** Ends a callback or a listener, so that calling it does nothing. Does nothing a second time. */
  void release();
}
