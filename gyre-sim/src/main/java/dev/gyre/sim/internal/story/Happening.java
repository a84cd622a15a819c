package dev.gyre.sim.internal.story;

/**
 * An event in its place in a run's order.
 *
 * @param millis the virtual time
 * @param remark such as its error's code; may be empty
 * @param isCall whether it is a synchronous call, of which loading a program makes thousands
 */
public record Happening(Event event, long millis, String remark, boolean isCall) {
  /** Whether two runs are still alike here. */
  public boolean isLike(Happening other) {
    return event.name().equals(other.event.name())
        && millis == other.millis
        && remark.equals(other.remark);
  }
}
