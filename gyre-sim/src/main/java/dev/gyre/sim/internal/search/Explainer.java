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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an outcome's schedule again, with stacks, to name its events and find what raced. */
final class Explainer<E extends Ending> {
  private static final int MOST_STEPS_NEARER = 8;

  private record Repeat<E>(E ending, Schedule schedule, Departures run) {}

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
    Repeat<E> repeat = repeat(new Schedule(settings, deviations), outcome.ending());
    if (repeat == null) {
      return null;
    }
    boolean isTold = repeat.run().journal().isOpen();
    Repeat<E> best = isTold && isWorthRuns(repeat.ending()) ? nearestToTheRace(repeat) : repeat;
    Account account = isTold ? accountOf(best) : Account.untold(best.schedule());
    return new Outcome<>(best.ending(), best.schedule(), account, outcome.runs());
  }

  private static boolean isWorthRuns(Ending ending) {
    return ending.failed() && !ending.wasCutOff();
  }

  /** A late event makes all that follows from it late. The last that is enough is what races. */
  private Repeat<E> nearestToTheRace(Repeat<E> found) {
    Repeat<E> nearest = found;
    List<Departure> departures = joinHolds(found.run().all());
    try {
      List<Event> delayed =
          departures.size() == 1
              ? Rivals.delayedBy(departures.get(0), found.run().journal(), usual())
              : List.of();
      for (Event event : delayed.subList(0, Math.min(delayed.size(), MOST_STEPS_NEARER))) {
        Move hold = new Move(Question.HOLD, event.name(), 1, Hold.UNTIL_LAST.answer(), null, false);
        Repeat<E> nearer =
            repeat(new NamedSchedule(settings, null, true, List.of(hold)), found.ending());
        if (nearer != null) {
          nearest = nearer;
        } else if (nearest.run().all().get(0).question() == Question.HOLD) {
          break;
        }
      }
    } catch (Abandoned outOfTime) {
      // The nearest so far will do.
    }
    return nearest;
  }

  private Account accountOf(Repeat<E> repeat) {
    E ending = repeat.ending();
    Journal journal = repeat.run().journal();
    List<Departure> made = repeat.run().all();
    NamedSchedule exact = named(made, journal, ending);
    try {
      made = made.stream().map(it -> withDisplaced(it, journal)).toList();
      if (isWorthRuns(ending)) {
        List<Departure> told = joinHolds(withDecisiveRivals(made, journal, ending));
        SavedSchedule saved =
            Stream.<SavedSchedule>of(named(told, journal, ending), exact)
                .distinct()
                .filter(it -> repeat(it, ending) != null)
                .findFirst()
                .orElse(repeat.schedule());
        return new Account(
            saved, told, withoutIdleCalls(usual(), told), withoutIdleCalls(journal.order(), told));
      }
    } catch (Abandoned outOfTime) {
      // What is known so far still names the events.
    }
    return new Account(exact, joinHolds(made), List.of(), List.of());
  }

  private Departure withDisplaced(Departure departure, Journal journal) {
    return departure.question() == Question.STALL && departure.rival() != null
        ? Rivals.withDisplaced(departure, journal, usual())
        : departure;
  }

  private List<Departure> withDecisiveRivals(List<Departure> made, Journal journal, E ending) {
    List<Move> moves = named(made, journal, ending).moves();
    List<Departure> told = new ArrayList<>();
    for (Departure departure : made) {
      int index = told.size();
      Function<Move, Optional<Journal>> trial =
          move -> {
            List<Move> changed = new ArrayList<>(moves);
            changed.set(index, move);
            NamedSchedule schedule = new NamedSchedule(settings, null, true, changed);
            return Optional.ofNullable(keep(schedule))
                .filter(it -> it.ending().fault().equals(ending.fault()))
                .map(it -> it.run().journal());
          };
      told.add(
          departure.question() == Question.HOLD
              ? new Rivals(departure, journal).withDecisive(trial)
              : departure);
    }
    return told;
  }

  /** An event that is held turn after turn is late once, until after the last of its rivals. */
  private static List<Departure> joinHolds(List<Departure> departures) {
    Map<Object, Departure> joined = new LinkedHashMap<>();
    for (Departure departure : departures) {
      boolean isShort =
          departure.question() == Question.HOLD && departure.answer() == Hold.ONE_TURN.answer();
      joined.merge(
          isShort ? departure.event().name() : departure,
          departure,
          (first, later) -> later.rival() == null ? first : first.against(later.rival()));
    }
    return List.copyOf(joined.values());
  }

  private NamedSchedule named(List<Departure> departures, Journal journal, Ending ending) {
    List<Move> moves = departures.stream().map(departure -> departure.toMove(journal)).toList();
    return new NamedSchedule(settings, null, ending.failed(), moves);
  }

  /** Gives the run if it kept the order and ended the same way. */
  private @Nullable Repeat<E> repeat(SavedSchedule schedule, Ending expected) {
    Repeat<E> repeat = keep(schedule);
    return repeat != null && repeat.ending().identity().equals(expected.identity()) ? repeat : null;
  }

  /** Gives the run if it kept the order. */
  private @Nullable Repeat<E> keep(SavedSchedule schedule) {
    Rerun run = new Rerun(schedule);
    try {
      E ending = subject.run(settings, run.chooser(), /* explained= */ true);
      return run.verdict(ending.failed()).obstacles().isEmpty()
          ? new Repeat<>(
              ending,
              new Schedule(settings, run.chooser().deviations()),
              run.chooser().departures())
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
