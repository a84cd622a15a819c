package dev.gyre.sim.internal.story;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stack that goes on through the callbacks and awaits that led to it, innermost first.
 *
 * @param cause the event whose callback it runs in, or follows from; null for the main script
 */
public record AsyncStack(List<Frame> frames, @Nullable EventName cause) {
  public static final AsyncStack EMPTY = new AsyncStack(List.of(), null);

  /** Counted apart, so that no depth of packages can crowd out the way back to the user's code. */
  private static final int MOST_OWN = 10;

  private static final int MOST_OF_PACKAGES = 10;

  /** The stack of code that runs in a callback which this one scheduled. */
  public AsyncStack under(List<Frame> running) {
    if (running.isEmpty()) {
      return this;
    }
    List<Frame> all = new ArrayList<>();
    running.forEach(frame -> add(frame, all));
    boolean isFirst = true;
    for (Frame frame : stillWaitingFor(running.get(running.size() - 1))) {
      isFirst &= !add(isFirst ? frame.earlier() : frame, all);
    }
    return new AsyncStack(List.copyOf(all), cause);
  }

  public AsyncStack causedBy(Event event) {
    return new AsyncStack(frames, event.name());
  }

  /** The innermost line, which may be a package's. */
  public Optional<Frame> site() {
    return frames.stream().findFirst();
  }

  /** The innermost line of the user's, or failing that of a package's. */
  public Optional<Frame> origin() {
    return frames.stream().filter(Frame::isOwn).findFirst().or(this::site);
  }

  /** The first of the user's lines that the other stack does not pass through. */
  public Optional<Frame> apartFrom(AsyncStack other) {
    return frames.stream()
        .filter(frame -> frame.isOwn() && other.frames.stream().noneMatch(frame::isOnLineOf))
        .findFirst();
  }

  /** When a function goes on, what it had called is over, and only its last step is of interest. */
  private List<Frame> stillWaitingFor(Frame resumed) {
    int step = 0;
    while (step < frames.size() && !frames.get(step).isInFunctionOf(resumed)) {
      step++;
    }
    if (step == frames.size()) {
      return frames;
    }
    List<Frame> waiting = new ArrayList<>(frames.subList(step, frames.size()));
    while (waiting.size() > 1
        && waiting.get(1).isEarlier()
        && waiting.get(1).isInFunctionOf(resumed)) {
      waiting.remove(1);
    }
    return waiting;
  }

  private static boolean add(Frame frame, List<Frame> all) {
    long alike = all.stream().filter(other -> other.isOwn() == frame.isOwn()).count();
    return alike < (frame.isOwn() ? MOST_OWN : MOST_OF_PACKAGES)
        && all.stream().noneMatch(frame::isOnLineOf)
        && all.add(frame);
  }
}
