package dev.gyre.sim.internal.schedule;

import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.Journal;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A deviation as an explained run made it.
 *
 * @param time as in a {@link Move}
 * @param moment when it was made, by the {@link Journal}
 * @param displaced what usually comes before the timer that a stall has made due
 * @param wording makes a sentence of the words for the event and for its rival, which are empty if
 *     it has none
 */
public record Departure(
    Question question,
    Event event,
    int time,
    int answer,
    long moment,
    @Nullable Event rival,
    @Nullable Event displaced,
    BinaryOperator<String> wording) {
  public String sentence() {
    if (rival == null) {
      return wording.apply(event.words(), "");
    } else if (displaced == null) {
      return wording.apply(event.wordsBeside(rival), rival.wordsBeside(event));
    }
    return "the loop was %d ms late%s, so %s came before %s"
        .formatted(
            answer,
            marksOnlyAMoment() ? "" : " for " + event.words(),
            rival.wordsBeside(displaced),
            displaced.wordsBeside(rival));
  }

  /** Those that race. */
  public Stream<Event> events() {
    return Stream.of(marksOnlyAMoment() ? null : event, displaced, rival).filter(Objects::nonNull);
  }

  /** The loop's stall goes by the last event, unless a timer was waiting for it. */
  private boolean marksOnlyAMoment() {
    return event.equals(Event.START)
        || (displaced != null && !event.name().operation().equals("timer"));
  }

  public Departure against(@Nullable Event other) {
    return new Departure(question, event, time, answer, moment, other, displaced, wording);
  }

  public Departure displacing(Event other) {
    return new Departure(question, event, time, answer, moment, rival, other, wording);
  }

  Departure worded(BinaryOperator<String> other) {
    return new Departure(question, event, time, answer, moment, rival, displaced, other);
  }

  /** The move waits only if that would have changed nothing in the journal's run. */
  public Move toMove(Journal journal) {
    boolean waits =
        rival != null
            && question != Question.STALL
            && NamedReplay.awaitedMoment(question, journal.lifeOf(rival.name()))
                < journal.lifeOf(event.name()).passed();
    return new Move(
        question, event.name(), time, answer, rival == null ? null : rival.name(), waits);
  }
}
