package dev.gyre.sim.internal.schedule;

import dev.gyre.sim.internal.story.Event;
import java.util.List;

/**
 * What a choice is about.
 *
 * @param rivals for a choice between events, the one that each answer from 1 on sets against it
 */
public record Occasion(Event event, List<Event> rivals) {
  /** For a run that is not explained, or a choice that is about no event. */
  public static final Occasion UNTOLD = new Occasion(Event.UNTOLD, List.of());

  public static Occasion of(Event event) {
    return event.equals(Event.UNTOLD) ? UNTOLD : new Occasion(event, List.of());
  }
}
