package dev.gyre.loop;

import java.time.Duration;

/**
 * A timer of the loop itself, like libuv's. It calls back in the timers phase, strictly by due
 * time, and a delay of zero stays zero. Most programs want the cheaper {@link
 * EventLoop#setTimeout}.
 *
 * @see EventLoop#newTimer
 */
public interface TimerHandle extends Handle {

  /** Calls back once after {@code delay}, in place of any earlier start. */
  void start(Duration delay);

  /**
   * Calls back after {@code delay}, and then every {@code repeat} unless that is under 1 ms. Both
   * count from the loop's last reading of the clock, so timers started together stay together.
   */
  void start(Duration delay, Duration repeat);

  /** Withdraws the next callback. The timer can be started again. */
  void stop();
}
