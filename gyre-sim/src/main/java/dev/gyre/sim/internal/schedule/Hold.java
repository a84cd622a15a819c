package dev.gyre.sim.internal.schedule;

/** The answers to {@link Question#HOLD}. Their order is part of the schedule format. */
public enum Hold {
  NONE,
  /** Until the next poll. A series of these can be any delay, so the next two are short cuts. */
  ONE_TURN,
  /** Until the loop would sleep. */
  UNTIL_IDLE,
  /** Until nothing else can happen within the longest delay. */
  UNTIL_LAST,
  /** As {@link #UNTIL_IDLE}, but a request takes effect now, and only its report is held. */
  REPORT_UNTIL_IDLE,
  /** As {@link #UNTIL_LAST}, but a request takes effect now, and only its report is held. */
  REPORT_UNTIL_LAST;

  public boolean holdsOnlyReport() {
    return this == REPORT_UNTIL_IDLE || this == REPORT_UNTIL_LAST;
  }

  public boolean isShortCut() {
    return this == UNTIL_IDLE || this == UNTIL_LAST;
  }

  public boolean endsWhenIdle() {
    return this == UNTIL_IDLE || this == REPORT_UNTIL_IDLE;
  }
}
