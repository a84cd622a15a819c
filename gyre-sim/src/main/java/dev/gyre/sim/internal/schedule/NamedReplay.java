package dev.gyre.sim.internal.schedule;

import static java.util.stream.Collectors.groupingBy;

import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Journal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes each move when its event turns up, and says afterwards what stood in the way of any. */
final class NamedReplay implements Strategy {
  private final List<Move> moves;
  private final Map<EventName, List<Move>> movesByEvent;
  private final Departures run;
  private final Journal journal;
  private final Map<Move, Long> madeAt = new HashMap<>();
  private final Map<Move, Integer> tooLarge = new HashMap<>();

  NamedReplay(List<Move> moves, Departures run) {
    this.moves = moves;
    this.run = run;
    journal = run.journal();
    movesByEvent = moves.stream().collect(groupingBy(Move::event));
    for (Move move : moves) {
      journal.follow(move.event());
      Stream.ofNullable(move.rival()).forEach(journal::follow);
    }
  }

  /** A held event waits for its rival to happen. Any other needs it only to be there. */
  static long awaitedMoment(Question question, Journal.Life rival) {
    return question == Question.HOLD ? rival.began() : rival.made();
  }

  @Override
  public int answer(Choice choice, int most) {
    if (!journal.isOpen()) {
      throw new IllegalStateException("A schedule that names events needs an explained run");
    }
    Question question = choice.label().question();
    Occasion occasion = choice.occasion;
    List<Move> planned = movesByEvent.getOrDefault(occasion.event().name(), List.of());
    for (Move move : planned) {
      int answer =
          move.question() != question || madeAt.containsKey(move) ? 0 : answerOf(move, occasion);
      if (answer > most) {
        tooLarge.put(move, most);
      } else if (answer > 0) {
        madeAt.put(move, journal.now());
        return answer;
      }
    }
    return question == Question.HOLD && planned.stream().anyMatch(this::isWaiting)
        ? Hold.ONE_TURN.answer()
        : 0;
  }

  private int answerOf(Move move, Occasion occasion) {
    if (occasion.rivals().isEmpty()) {
      return run.timesAsked(move.question(), move.event(), null) == move.time() ? move.answer() : 0;
    }
    return run.timesAsked(move.question(), move.event(), move.rival()) == move.time()
        ? occasion.rivals().stream().map(Event::name).toList().indexOf(move.rival()) + 1
        : 0;
  }

  private boolean isWaiting(Move move) {
    return move.waits()
        && move.rival() != null
        && (move.question() != Question.HOLD || madeAt.containsKey(move))
        && awaitedMoment(move.question(), journal.lifeOf(move.rival())) == Journal.NEVER;
  }

  /** Why the run did not keep the order; empty if it did. */
  List<String> obstacles() {
    return moves.stream().map(this::obstacleTo).filter(it -> !it.isEmpty()).distinct().toList();
  }

  private String obstacleTo(Move move) {
    String event = move.event().words();
    Journal.Life life = journal.lifeOf(move.event());
    EventName rival = move.rival();
    if (life.made() == Journal.NEVER) {
      return absenceOf(move.event());
    } else if (rival != null && journal.lifeOf(rival).made() == Journal.NEVER) {
      return absenceOf(rival);
    } else if (tooLarge.containsKey(move)) {
      return "%s allows a %s of %d at most, not of %d"
          .formatted(event, move.question().word(), tooLarge.get(move), move.answer());
    }
    Long made = madeAt.get(move);
    if (rival == null) {
      return made != null ? "" : event + " no longer allows a " + move.question().word();
    }
    Journal.Life rivals = journal.lifeOf(rival);
    if (move.question() == Question.STALL) {
      return made != null && rivals.made() <= made && rivals.began() > made
          ? ""
          : "%s is no longer pending at %s".formatted(rival.words(), event);
    } else if (move.question() == Question.OVERTAKE
        ? made != null
        : rivals.began() < life.ended()) {
      return "";
    } else if (rivals.made() > life.ended()) {
      return "%s now starts only after %s has ended".formatted(rival.words(), event);
    } else if (life.made() > rivals.ended()) {
      return "%s now starts only after %s has ended".formatted(event, rival.words());
    }
    return move.question() == Question.OVERTAKE
        ? "%s no longer meets %s on a file".formatted(event, rival.words())
        : "%s does not come while %s is held back".formatted(rival.words(), event);
  }

  private String absenceOf(EventName name) {
    int count = journal.countLike(name);
    String instead =
        count > 0
            ? " (there " + (count == 1 ? "is only one" : "are only " + count) + ")"
            : journal.nearestTo(name).map(it -> " (the nearest is " + it.words() + ")").orElse("");
    return name.words() + " no longer happens" + instead;
  }
}
