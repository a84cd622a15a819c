package dev.gyre.loop;

import java.time.Duration;

/**
 * A timer made by {@link EventLoop#setTimeout} or {@link EventLoop#setInterval}. It calls back in
 * the timers phase. Use it only on the loop's thread.
 */
public interface Timeout {

  /**
   * Starts the delay afresh from now. This revives a timer that has fired, but not a cancelled one.
   */
  void refresh();

  /** Makes sure that the callback does not run again, even if it is due in this phase. */
  void cancel();

  /** Lets this timer keep the loop alive, as it does at first. A flag, not a count. */
  void ref();

  /** Lets the loop end before this timer fires. It still fires if the loop runs that long. */
  void unref();

  /** Whether this timer keeps the loop alive while it waits. */
  boolean hasRef();

  /** The delay or period, as the profile rounded it. */
  Duration delay();
}
