package dev.gyre.sim.internal.schedule;

import dev.gyre.loop.spi.Phase;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The one place where a run's choices are made, and the record of them. */
public final class Chooser {
  /** Bounds the memory of a long run. Later choices are answered, but not kept. */
  private static final int MOST_KEPT = 20_000;

  private final Strategy strategy;
  private final boolean recording;
  private final Departures departures;
  private final Map<Question, Map<String, int[]>> occurrences = new EnumMap<>(Question.class);
  private final List<Choice> choices = new ArrayList<>();
  private final List<Deviation> made = new ArrayList<>();
  private final Set<String> gaps = new TreeSet<>();
  private final Set<Long> features = new HashSet<>();
  private final Map<Long, Integer> signCounts = new HashMap<>();
  private long history;
  private long placeInPhase;
  private int steps;
  private boolean sealed;
  private boolean waiting;
  private boolean keepsWritesWhole;

  /** A chooser that is {@code recording} keeps what a search needs to plan further runs. */
  public Chooser(Strategy strategy, boolean recording) {
    this(strategy, recording, new Departures());
  }

  Chooser(Strategy strategy, boolean recording, Departures departures) {
    this.strategy = strategy;
    this.recording = recording;
    this.departures = departures;
  }

  public static long mix(long hash, long value) {
    long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L + 1;
    return (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
  }

  /** Whether choices still matter to anyone. While they do not, a run skips preparing them. */
  public boolean isActive() {
    return !sealed && ((recording && choices.size() < MOST_KEPT) || !strategy.isSpent());
  }

  public boolean isSealed() {
    return sealed;
  }

  public boolean isRecording() {
    return recording && !sealed && !waiting && choices.size() < MOST_KEPT;
  }

  /**
   * Asks a question.
   *
   * @param most the largest legal answer
   * @param situation a hash of whatever bears on the future and is not in the history
   * @param offers adds the alternatives that are known already
   */
  public Choice choose(
      Question question,
      String subject,
      Occasion occasion,
      int most,
      LongSupplier situation,
      Consumer<Choice> offers) {
    if (waiting || !isActive()) {
      return Choice.UNWATCHED;
    }
    int occurrence =
        ++occurrences.computeIfAbsent(question, first -> new HashMap<>())
            .computeIfAbsent(subject, first -> new int[1])[0];
    long state = mix(mix(history, placeInPhase), situation.getAsLong());
    Choice choice = new Choice(++steps, new Label(question, subject, occurrence), state);
    choice.offers = offers;
    if (recording) {
      choice.makeOffers();
    }
    if (departures.journal().isOpen()) {
      choice.occasion = departures.ask(choice.label(), occasion);
      choice.answer = strategy.answer(choice, most);
      departures.answered(question, choice.occasion, choice.answer);
    } else {
      choice.answer = strategy.answer(choice, most);
    }
    choice.offers = null; // They hold only for this moment.
    placeInPhase = mix(placeInPhase, choice.answer);
    if (choice.answer != 0) {
      made.add(choice.deviation(choice.answer));
    }
    if (isRecording()) {
      choices.add(choice);
      if (!isRecording()) {
        admit("a run has more than " + MOST_KEPT + " choices");
      }
    }
    return choice;
  }

  /** Adds to the history: everything that the program has been able to notice, in order. */
  public void observe(long fact) {
    history = mix(history, fact);
  }

  /** From here on, earlier answers count only by what they did, so that runs can converge. */
  public void enter(Phase phase) {
    placeInPhase = mix(0, phase.name().hashCode());
  }

  /**
   * Notes a sign of the path that the program took. A search follows up a run that shows one more
   * often than any before.
   */
  public void feature(long sign) {
    if (isRecording()) {
      features.add(mix(sign, signCounts.merge(sign, 1, Integer::sum)));
    }
  }

  /** Notes a reason why trying every alternative is not trying every order. */
  public void admit(String gap) {
    if (!waiting) {
      gaps.add(gap);
    }
  }

  /** As {@link #admit}, for what is true of the whole run, and may be known only after it. */
  public void admitOfRun(String gap) {
    gaps.add(gap);
  }

  /** Answers by default until {@link #open}, and counts nothing, as while a test runner starts. */
  public void waitToOpen() {
    waiting = true;
  }

  public void open() {
    waiting = false;
  }

  public boolean isWaitingToOpen() {
    return waiting;
  }

  /** Has a read offer to end only between two writes, as on loopback. */
  public void keepWritesWhole() {
    keepsWritesWhole = true;
  }

  public boolean keepsWritesWhole() {
    return keepsWritesWhole;
  }

  /** Answers all further choices by default, as while a loop is being closed. */
  public void seal() {
    sealed = true;
  }

  /** Seals the run, and throws a {@link Halt} if the strategy had expected more of it. */
  public void end() {
    if (!sealed) {
      sealed = true;
      strategy.ended(steps);
    }
  }

  public List<Choice> choices() {
    return choices;
  }

  public List<Deviation> deviations() {
    return made;
  }

  /** The deviations by name, if the run is explained. */
  public Departures departures() {
    return departures;
  }

  public Set<String> gaps() {
    return gaps;
  }

  public Set<Long> features() {
    return features;
  }
}
