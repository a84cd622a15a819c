package dev.gyre.sim.internal.schedule;

import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import dev.gyre.sim.internal.story.EventName;
import dev.gyre.sim.internal.story.Journal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Names the choices of an explained run, and keeps those that departed from the default. */
public final class Departures {
  private record Topic(Question question, EventName event, @Nullable EventName rival) {}

  private final Journal journal = new Journal();
  private final Map<Topic, Integer> times = new HashMap<>();
  private final List<Departure> made = new ArrayList<>();

  public Journal journal() {
    return journal;
  }

  public List<Departure> all() {
    return List.copyOf(made);
  }

  /** The number by which to say more of the departure that has just been made. */
  public int latest() {
    return made.size() - 1;
  }

  public void word(int number, BinaryOperator<String> wording) {
    made.set(number, made.get(number).worded(wording));
  }

  public void setRival(int number, Event rival) {
    made.set(number, made.get(number).against(rival));
  }

  /** Counts a question. One that is about no event goes by its label. */
  Occasion ask(Label label, Occasion given) {
    Occasion occasion = given;
    if (given.event().equals(Event.UNTOLD)) {
      EventName name = journal.make(new EventName(label.subject(), "", "", "", "", 1));
      occasion = Occasion.of(new Event(name, name.words(), "", AsyncStack.EMPTY, AsyncStack.EMPTY));
    }
    EventName event = occasion.event().name();
    times.merge(new Topic(label.question(), event, null), 1, Integer::sum);
    for (Event rival : occasion.rivals()) {
      times.merge(new Topic(label.question(), event, rival.name()), 1, Integer::sum);
    }
    return occasion;
  }

  /** How often a question has been asked about an event, or about it and one rival. */
  int timesAsked(Question question, EventName event, @Nullable EventName rival) {
    return times.getOrDefault(new Topic(question, event, rival), 0);
  }

  void answered(Question question, Occasion occasion, int answer) {
    Event event = occasion.event();
    if (answer != 0) {
      Event rival = occasion.rivals().isEmpty() ? null : occasion.rivals().get(answer - 1);
      int time = timesAsked(question, event.name(), rival == null ? null : rival.name());
      BinaryOperator<String> plain = (it, other) -> it + " had a " + question.word();
      made.add(new Departure(question, event, time, answer, journal.now(), rival, null, plain));
    } else if (question == Question.HOLD) {
      journal.passed(event);
    }
  }
}
