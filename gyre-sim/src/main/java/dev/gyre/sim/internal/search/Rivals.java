package dev.gyre.sim.internal.search;

import dev.gyre.sim.internal.schedule.Departure;
import dev.gyre.sim.internal.schedule.Hold;
import dev.gyre.sim.internal.schedule.Move;
import dev.gyre.sim.internal.schedule.Question;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Frame;
import dev.gyre.sim.internal.story.Happening;
import dev.gyre.sim.internal.story.Journal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Of all that went ahead of a held event, most are innocent. This finds the one that is not. */
final class Rivals {
  private final Departure held;
  private final Journal journal;

  Rivals(Departure held, Journal journal) {
    this.held = held;
    this.journal = journal;
  }

  /**
   * Looks for the first event for which it is enough to wait.
   *
   * @param trial runs with a move in the place of the hold, and gives the journal if the run still
   *     fails
   */
  Departure withDecisive(Function<Move, Optional<Journal>> trial) {
    if (held.answer() == Hold.ONE_TURN.answer()) {
      return withLikeliest(journal, held.moment() + 1);
    }
    List<Event> ahead =
        ahead(journal, held.moment() + 1).stream()
            .filter(it -> !it.isCall())
            .map(Happening::event)
            .toList();
    Departure decisive = held;
    for (int low = 0, high = ahead.size(); low < high; ) {
      int middle = (low + high) / 2;
      Optional<Journal> failing = trial.apply(waitingFor(ahead.get(middle)));
      if (failing.isEmpty()) {
        low = middle + 1;
      } else {
        high = middle;
        decisive =
            withLikeliest(failing.get(), failing.get().lifeOf(ahead.get(middle).name()).ended());
      }
    }
    return decisive;
  }

  /** Finds what a timer has gone ahead of, because the loop was late. */
  static Departure withDisplaced(Departure stall, Journal journal, List<Happening> usual) {
    return displaced(stall, journal, usual).stream()
        .findFirst()
        .map(stall::displacing)
        .orElse(stall);
  }

  /** What a deviation has made late and could be held in its place, in the usual order. */
  static List<Event> delayedBy(Departure departure, Journal journal, List<Happening> usual) {
    Question question = departure.question();
    if (question != Question.HOLD && question != Question.PICK && question != Question.STALL) {
      return List.of();
    }
    Set<EventName> late = new HashSet<>();
    displaced(departure, journal, usual).forEach(event -> late.add(event.name()));
    if (question != Question.STALL) {
      late.add(departure.event().name());
    }
    List<Event> delayed = new ArrayList<>();
    for (Happening happening : usual) {
      Event event = happening.event();
      if (!happening.isCall() && (late.contains(event.name()) || late.contains(event.cause()))) {
        late.add(event.name());
        delayed.add(event);
      }
    }
    delayed.removeIf(
        event ->
            event.name().operation().matches("timer|immediate")
                || (question == Question.HOLD && event.name().equals(departure.event().name())));
    return delayed;
  }

  /** What usually comes before a deviation's rival, and now does not. */
  private static List<Event> displaced(
      Departure departure, Journal journal, List<Happening> usual) {
    Event rival = departure.rival();
    if (rival == null) {
      return List.of();
    }
    long came = journal.lifeOf(rival.name()).ended();
    return usual.stream()
        .filter(happening -> !happening.isCall())
        .map(Happening::event)
        .takeWhile(event -> !event.name().equals(rival.name()))
        .filter(event -> journal.lifeOf(event.name()).ended() > came)
        .toList();
  }

  private Move waitingFor(Event rival) {
    Hold hold = Hold.of(held.answer()).holdsOnlyReport() ? Hold.REPORT_UNTIL_IDLE : Hold.ONE_TURN;
    return new Move(
        Question.HOLD, held.event().name(), held.time(), hold.answer(), rival.name(), true);
  }

  /** A hold ends only at a poll, so any event of its last turn may be the cause. */
  private Departure withLikeliest(Journal run, long from) {
    long end = journal.lifeOf(held.event().name()).ended();
    List<Happening> ahead = ahead(run, from);
    // A call that works through a folder above the file is only the program cleaning up.
    Set<Optional<Frame>> sweeps =
        ahead.stream()
            .filter(Happening::isCall)
            .map(Happening::event)
            .filter(call -> contains(call, held.event()) && !contains(held.event(), call))
            .map(call -> call.stack().site())
            .collect(Collectors.toSet());
    return ahead.stream()
        .filter(
            happening -> !happening.isCall() || !sweeps.contains(happening.event().stack().site()))
        .filter(happening -> journal.lifeOf(happening.event().name()).began() < end)
        .min(Comparator.comparingInt(this::innocence))
        .map(happening -> held.against(happening.event()))
        .orElse(held);
  }

  private List<Happening> ahead(Journal run, long from) {
    long end = run.lifeOf(held.event().name()).ended();
    return run.order().stream()
        .filter(
            happening -> {
              long ended = run.lifeOf(happening.event().name()).ended();
              return ended >= from && ended < end;
            })
        .toList();
  }

  /** A package's immediate, as a test runner's, only leads to what matters. */
  private int innocence(Happening happening) {
    Event event = happening.event();
    boolean isOwn = event.stack().site().map(Frame::isOwn).orElse(false);
    if (contains(event, held.event()) || contains(held.event(), event)) {
      return 0;
    } else if (happening.isCall()) {
      return isOwn ? 2 : 4;
    }
    return isOwn || !event.name().operation().equals("immediate") ? 1 : 3;
  }

  private static boolean contains(Event outer, Event inner) {
    List<String> inside = paths(inner);
    return paths(outer).stream()
        .anyMatch(path -> inside.stream().anyMatch(it -> it.startsWith(path)));
  }

  private static List<String> paths(Event event) {
    return Stream.of(event.target().split(" to (?=/)", -1))
        .filter(path -> path.startsWith("/"))
        .map(path -> path + "/")
        .toList();
  }
}
