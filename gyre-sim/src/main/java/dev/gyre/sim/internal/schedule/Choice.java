package dev.gyre.sim.internal.schedule;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One point at which a run could have gone another way. Its alternatives may be amended until the
 * run ends, since what is worth trying often shows only afterwards.
 */
public final class Choice {
  /** How often an alternative of this kind is what breaks a program, most often first. */
  public enum Prospect {
    HIGH,
    FAIR,
    LOW
  }

  /** Stands for the choices that nobody is steering or recording. */
  static final Choice UNWATCHED = new Choice(0, new Label(Question.PICK, "nothing", 0), 0);

  private final int step;
  private final Label label;
  private final long state;
  private final Map<Integer, Prospect> alternatives = new TreeMap<>();
  private boolean onShortCut;

  /** What has yet to offer its alternatives. Most choices of a run are never asked for them. */
  @Nullable Consumer<Choice> offers;

  private boolean takesAnyAmount;
  int answer;
  Occasion occasion = Occasion.UNTOLD;

  Choice(int step, Label label, long state) {
    this.step = step;
    this.label = label;
    this.state = state;
  }

  public int answer() {
    return answer;
  }

  public int step() {
    return step;
  }

  /** Equal in two runs only if they have the same futures from here. */
  public long state() {
    return state;
  }

  /** The other answers that are worth a run. */
  public Map<Integer, Prospect> alternatives() {
    makeOffers();
    return alternatives;
  }

  void makeOffers() {
    Consumer<Choice> pending = offers;
    offers = null;
    if (pending != null) {
      pending.accept(this);
    }
  }

  private boolean isWatched() {
    return step > 0;
  }

  public void offer(int other, Prospect prospect) {
    if (isWatched() && other > 0) {
      alternatives.merge(other, prospect, (one, two) -> one.compareTo(two) < 0 ? one : two);
    }
  }

  public void withdraw(int other) {
    if (isWatched()) {
      alternatives.remove(other);
    }
  }

  /** Notes that every legal answer is worth a run, not only those offered. */
  public void offerAnyAmount() {
    takesAnyAmount = isWatched();
  }

  public boolean takesAnyAmount() {
    return takesAnyAmount;
  }

  /** Notes that the run is in the middle of a {@link Hold#isShortCut short cut}. */
  public void markOnShortCut() {
    onShortCut = true;
  }

  /** Whether a complete search needs this alternative, as it needs no short cut. */
  public boolean needs(int other) {
    return !onShortCut && !(label.question() == Question.HOLD && Hold.of(other).isShortCut());
  }

  public Label label() {
    return label;
  }

  public Deviation deviation(int other) {
    return new Deviation(step, label, other);
  }
}
