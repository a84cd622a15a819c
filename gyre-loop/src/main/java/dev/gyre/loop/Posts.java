package dev.gyre.loop;

import java.util.concurrent.RejectedExecutionException;

/** Posts tasks that closing the loop makes needless, since that closes all of its handles. */
final class Posts {
  private Posts() {}

  /** Returns false if the loop is closed. */
  static boolean offer(EventLoop loop, Runnable task) {
    try {
      loop.execute(task);
      return true;
    } catch (RejectedExecutionException closed) {
      return false;
    }
  }
}
