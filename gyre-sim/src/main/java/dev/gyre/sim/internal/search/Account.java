package dev.gyre.sim.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.gyre.sim.internal.schedule.Departure;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.Happening;
import java.util.List;
import java.util.Set;

/**
 * How an outcome comes about.
 *
 * @param saved the schedule to keep: of version 2, unless the run's events could not be named
 * @param usual what happens in the usual order; empty unless the outcome is a failure
 * @param actual what happens in this one; likewise
 */
public record Account(
    SavedSchedule saved,
    List<Departure> departures,
    List<Happening> usual,
    List<Happening> actual) {
  /** For an outcome that did not repeat itself, or that was not run again. */
  static Account untold(SavedSchedule saved) {
    return new Account(saved, List.of(), List.of(), List.of());
  }

  /** One for each deviation. Only the usual order has none. */
  public List<String> sentences() {
    if (departures.isEmpty() && !saved.isUsual()) {
      return List.of("things came in the order of its schedule, which could not be explained");
    }
    return departures.stream().map(Departure::sentence).distinct().toList();
  }

  public Account savedAs(SavedSchedule other) {
    return new Account(other, departures, usual, actual);
  }

  /** The events that race, each once. */
  public List<Event> racers() {
    return departures.stream().flatMap(Departure::events).distinct().toList();
  }

  /** Whether this has all the races of the other, whichever side of each was the late one. */
  public boolean hasCauseOf(Account other) {
    return !other.departures.isEmpty() && races().containsAll(other.races());
  }

  private Set<Set<String>> races() {
    return departures.stream()
        .map(departure -> departure.events().map(Account::linesOf).collect(toSet()))
        .collect(toSet());
  }

  /**
   * The steps of one call, such as the {@code open} and the {@code write} of a file, count as one.
   */
  private static String linesOf(Event event) {
    return event.stack().site().isEmpty()
        ? event.name().operation()
        : event.stack().site().orElseThrow().place()
            + " "
            + event.stack().origin().orElseThrow().place();
  }
}
