package dev.gyre.loop;

/**
 * Wakes the loop from any thread. It is active until closed, so it also keeps a loop alive that is
 * only waiting for other threads.
 *
 * @see EventLoop#onWake
 */
public interface AsyncHandle extends Handle {

  /**
   * Has the callback run in a poll phase, where it sees what this thread wrote before the call.
   * Several sends may share one callback. Safe from any thread; does nothing once closed.
   */
  void send();
}
