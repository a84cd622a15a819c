package dev.gyre.sim.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.gyre.sim.internal.schedule.Departure;
import dev.gyre.sim.internal.schedule.Departures;
import dev.gyre.sim.internal.schedule.Deviation;
import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Move;
import dev.gyre.sim.internal.schedule.NamedSchedule;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.schedule.Rerun;
import dev.gyre.sim.internal.schedule.SavedSchedule;
import dev.gyre.sim.internal.schedule.Schedule;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.search.Findings.Outcome;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Happening;
import dev.gyre.sim.internal.story.Journal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs an outcome's schedule again, with stacks, to name its events and find what raced. */
final class Explainer<E extends Ending> {
  /** A stall delays everything at once. Of a chain of requests, the last is nearest to the race. */
  static final Comparator<Schedule> CLEAREST_FIRST =
      Comparator.comparingInt((Schedule schedule) -> schedule.deviations().size())
          .thenComparingLong(
              schedule ->
                  schedule.deviations().stream()
                      .filter(it -> it.label().question() == Question.STALL)
                      .count())
          .thenComparingLong(
              schedule -> -schedule.deviations().stream().mapToLong(Deviation::step).sum());

  private record Repeat<E>(E ending, Departures run) {}

  private final Subject<E> subject;
  private final Settings settings;
  private @Nullable List<Happening> usual;

  Explainer(Subject<E> subject, Settings settings) {
    this.subject = subject;
    this.settings = settings;
  }

  /** Shrinks the schedule first. Gives null if it does not repeat the outcome. */
  @Nullable Outcome<E> explain(Outcome<E> outcome) {
    List<Deviation> deviations = outcome.schedule().deviations();
    if (!outcome.ending().wasCutOff()) {
      deviations = new Shrinker(subject, settings, outcome.ending().identity()).shrink(deviations);
    }
    Schedule schedule = new Schedule(settings, deviations);
    Repeat<E> repeat = repeat(schedule, outcome.ending());
    if (repeat == null) {
      return null;
    }
    Account account =
        repeat.run().journal().isOpen() ? accountOf(schedule, repeat) : Account.untold(schedule);
    return new Outcome<>(repeat.ending(), schedule, account, outcome.runs());
  }

  private Account accountOf(Schedule schedule, Repeat<E> repeat) {
    E ending = repeat.ending();
    Journal journal = repeat.run().journal();
    List<Departure> departures = new ArrayList<>(repeat.run().all());
    try {
      if (ending.failed() && !ending.wasCutOff()) {
        List<Happening> usualOrder = usual();
        for (int index = 0; index < departures.size(); index++) {
          departures.set(index, withDecisiveRival(departures, index, journal, ending));
        }
        NamedSchedule named = named(departures, journal, ending);
        return new Account(
            repeat(named, ending) == null ? schedule : named,
            departures,
            withoutIdleCalls(usualOrder, departures),
            withoutIdleCalls(journal.order(), departures));
      }
    } catch (Abandoned outOfTime) {
      // What is known so far still names the events.
    }
    return new Account(named(departures, journal, ending), departures, List.of(), List.of());
  }

  /**
   * A long hold lets many events go ahead, and most are innocent. This finds the first for which it
   * is enough to wait.
   */
  private Departure withDecisiveRival(
      List<Departure> departures, int index, Journal journal, Ending ending) {
    Departure held = departures.get(index);
    if (held.question() != Question.HOLD || held.answer() == Hold.ONE_TURN.answer()) {
      return held;
    }
    List<Event> ahead = aheadOf(held, journal);
    Departure decisive = held;
    for (int low = 0, high = ahead.size(); ahead.size() > 1 && low < high; ) {
      int middle = (low + high) / 2;
      List<Move> moves = new ArrayList<>(named(departures, journal, ending).moves());
      moves.set(index, shortened(held, ahead.get(middle)));
      Repeat<E> trial = repeat(new NamedSchedule(settings, null, true, moves), ending);
      if (trial == null) {
        low = middle + 1;
      } else {
        high = middle;
        decisive =
            isOvertakenOnItsFile(held, ahead.get(middle), trial.run().journal())
                ? held
                : held.against(ahead.get(middle));
      }
    }
    return decisive;
  }

  private static List<Event> aheadOf(Departure held, Journal journal) {
    long end = journal.lifeOf(held.event().name()).ended();
    return journal.order().stream()
        .filter(happening -> !happening.isCall())
        .map(Happening::event)
        .filter(
            event -> {
              Journal.Life life = journal.lifeOf(event.name());
              return life.ended() > held.moment() && life.ended() < end;
            })
        .toList();
  }

  private static Move shortened(Departure held, Event rival) {
    Hold hold = Hold.of(held.answer()).holdsOnlyReport() ? Hold.REPORT_UNTIL_IDLE : Hold.ONE_TURN;
    return new Move(
        Question.HOLD, held.event().name(), held.time(), hold.answer(), rival.name(), true);
  }

  /** A hold ends only at a poll, so whatever else came with the awaited event may be the cause. */
  private static boolean isOvertakenOnItsFile(Departure held, Event awaited, Journal trial) {
    Event rival = held.rival();
    String path = held.event().target();
    if (rival == null || !path.startsWith("/") || !rival.target().startsWith("/")) {
      return false;
    }
    long began = trial.lifeOf(rival.name()).began();
    return (rival.target().startsWith(path) || path.startsWith(rival.target()))
        && began >= trial.lifeOf(awaited.name()).began()
        && began < trial.lifeOf(held.event().name()).ended();
  }

  private NamedSchedule named(List<Departure> departures, Journal journal, Ending ending) {
    List<Move> moves = departures.stream().map(departure -> departure.toMove(journal)).toList();
    return new NamedSchedule(settings, null, ending.failed(), moves);
  }

  /** Gives the run if it kept the order and ended the same way. */
  private @Nullable Repeat<E> repeat(SavedSchedule schedule, Ending expected) {
    Rerun run = new Rerun(schedule);
    try {
      E ending = subject.run(settings, run.chooser(), /* explained= */ true);
      boolean isSame = ending.identity().equals(expected.identity());
      return isSame && run.verdict(ending.failed()).obstacles().isEmpty()
          ? new Repeat<>(ending, run.chooser().departures())
          : null;
    } catch (Halt halt) {
      if (halt.reason() != Halt.Reason.MISFIT) {
        throw halt;
      }
      return null;
    }
  }

  private synchronized List<Happening> usual() {
    if (usual == null) {
      Rerun run = new Rerun(Schedule.usual(settings));
      subject.run(settings, run.chooser(), /* explained= */ true);
      usual = run.chooser().departures().journal().order();
    }
    return usual;
  }

  private static List<Happening> withoutIdleCalls(List<Happening> order, List<Departure> races) {
    Set<EventName> involved =
        races.stream().flatMap(Departure::events).map(Event::name).collect(toSet());
    return order.stream()
        .filter(happening -> !happening.isCall() || involved.contains(happening.event().name()))
        .toList();
  }
}
