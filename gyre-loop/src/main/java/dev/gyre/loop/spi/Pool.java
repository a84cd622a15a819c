package dev.gyre.loop.spi;

import java.util.List;

/** Performs blocking work, first in first out, and reports it in poll in order of completion. */
public interface Pool {
  void submit(Work work);

  /** Withdraws work that has not started, which is then reported without being performed. */
  boolean cancel(Work work);

  /** The work that has not started, oldest first. */
  List<Work> waiting();

  /** Waits for at most this long until no work is being performed, and returns what still is. */
  default List<Work> awaitRunning(long nanos) {
    return List.of();
  }
}
