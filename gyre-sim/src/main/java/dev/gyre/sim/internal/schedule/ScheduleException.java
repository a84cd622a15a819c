package dev.gyre.sim.internal.schedule;

/** Says where a schedule's text is damaged. */
public final class ScheduleException extends IllegalArgumentException {
  ScheduleException(int line, String problem) {
    super("line " + line + ": " + problem);
  }
}
