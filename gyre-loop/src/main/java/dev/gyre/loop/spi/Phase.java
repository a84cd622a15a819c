package dev.gyre.loop.spi;

/** Where the loop is. */
public enum Phase {
  /** Outside the turns: the main script, {@code beforeExit} and {@code exit}. */
  MAIN,
  TIMERS,
  PENDING,
  IDLE,
  PREPARE,
  POLL,
  CHECK,
  CLOSE
}
