package dev.gyre.loop.spi;

/** Performs blocking work, first in first out, and reports it in poll in order of completion. */
public interface Pool {
  void submit(Work work);

  /** Withdraws work that has not started, which is then reported without being performed. */
  boolean cancel(Work work);
}
