package dev.gyre.sim.internal.story;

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

  /** Such as "the `mkdir` of out at line 2". */
  public String words() {
    return title
        + stack.origin().map(frame -> " at " + frame.place()).orElse("")
        + (name.host().isEmpty() ? "" : " on " + name.host());
  }

  /** As {@link #words}, with what tells the two apart if they come from one line. */
  public String wordsBeside(Event other) {
    if (!stack.origin().map(Frame::place).equals(other.stack.origin().map(Frame::place))) {
      return words();
    }
    String ordinal = words().equals(other.words()) ? " (number " + name.nth() + ")" : "";
    return words()
        + stack
            .apartFrom(other.stack)
            .or(() -> sender.apartFrom(other.sender))
            .map(frame -> " (from " + frame.place() + ")")
            .orElse(ordinal);
  }
}
