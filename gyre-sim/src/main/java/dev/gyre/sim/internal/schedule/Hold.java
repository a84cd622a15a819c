package dev.gyre.sim.internal.schedule;

import java.util.List;

/** The answers to {@link Question#HOLD}. */
public enum Hold {
  NONE(0),
  /** Until the next poll. A series of these can be any delay, so the next two are short cuts. */
  ONE_TURN(1),
  /** Until the loop would sleep. */
  UNTIL_IDLE(2),
  /** Until nothing else can happen within the longest delay. */
  UNTIL_LAST(3),
  /** As {@link #UNTIL_IDLE}, but a request takes effect now, and only its report is held. */
  REPORT_UNTIL_IDLE(4),
  /** As {@link #UNTIL_LAST}, but a request takes effect now, and only its report is held. */
  REPORT_UNTIL_LAST(5);

  private static final List<Hold> BY_ANSWER = List.of(values());

  private final int answer;

  Hold(int answer) {
    this.answer = answer;
  }

  public static Hold of(int answer) {
    return BY_ANSWER.get(answer);
  }

  /** Its number in a schedule. */
  public int answer() {
    return answer;
  }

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
