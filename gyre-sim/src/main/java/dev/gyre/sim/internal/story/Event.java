package dev.gyre.sim.internal.story;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that can come sooner or later, such as a request's end, a timer or a socket's input.
 *
 * @param title such as "the `mkdir` of out"
 * @param target its whole path or its address; may be empty
 * @param stack where the program asked for it
 * @param sender for what crosses the network, where the other side sent it
 */
public record Event(
    EventName name, String title, String target, AsyncStack stack, AsyncStack sender) {
  /** Stands for every event of a run that is not explained. */
  public static final Event UNTOLD =
      new Event(new EventName("", "", "", "", "", 0), "", "", AsyncStack.EMPTY, AsyncStack.EMPTY);

  /** What comes before a run's first event. */
  public static final Event START =
      new Event(
          new EventName("start", "", "", "", "", 1),
          "the start",
          "",
          AsyncStack.EMPTY,
          AsyncStack.EMPTY);

  /** The event in whose callback it was asked for, or sent. */
  public @Nullable EventName cause() {
    return sender.frames().isEmpty() ? stack.cause() : sender.cause();
  }

  /** Such as "the `mkdir` of out at line 2", or "… at mkdirp/index.js:13 via line 2". */
  public String words() {
    return words(stack.origin(), "");
  }

  /** As {@link #words}, by way of a line that the other event does not come from. */
  public String wordsBeside(Event other) {
    Optional<Frame> origin = stack.origin();
    if (!origin.map(Frame::place).equals(other.stack.origin().map(Frame::place))) {
      return words();
    }
    Optional<Frame> apart = stack.apartFrom(other.stack).or(() -> sender.apartFrom(other.sender));
    boolean isTwin = apart.isEmpty() && name.kind().equals(other.name.kind());
    return words(apart.or(() -> origin), isTwin ? " (number " + name.nth() + ")" : "");
  }

  /** With no more of its place than the innermost line. */
  public String briefly() {
    return words(Optional.empty(), "");
  }

  private String words(Optional<Frame> via, String remark) {
    Optional<String> site = stack.site().map(Frame::place);
    return title
        + remark
        + site.map(place -> " at " + place).orElse("")
        + via.map(Frame::place)
            .filter(place -> !site.equals(Optional.of(place)))
            .map(place -> " via " + place)
            .orElse("")
        + (name.host().isEmpty() ? "" : " on " + name.host());
  }
}
