package dev.gyre.loop;

/**
 * A callback queued by {@link EventLoop#setImmediate} for the check phase. Use it only on the
 * loop's thread.
 */
public interface Immediate {

  /** Makes sure that the callback does not run, if it has not started yet. */
  void cancel();

  /** Lets this immediate keep the loop alive and stop poll from blocking, as it does at first. */
  void ref();

  /** Makes this immediate run only if something else brings about a check phase. */
  void unref();

  /** Whether this immediate is still waiting and keeps the loop alive. */
  boolean hasRef();
}
