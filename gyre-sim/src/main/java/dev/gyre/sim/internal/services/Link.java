package dev.gyre.sim.internal.services;

import dev.gyre.sim.internal.schedule.Chooser;
import java.util.HashSet;
import java.util.Set;

/** A real connection or command, and whether it owes the program a reply. No protocol is known. */
final class Link {
  final String name;
  final boolean isCommand;

  /** The descriptors on which more may come. */
  private final Set<Integer> outputs;

  private boolean isRunning;
  private boolean programSpokeLast;
  private boolean isInConversation;
  private boolean isEnding;
  private long topic;
  long lastTrafficNanos = System.nanoTime();
  boolean hasHadTraffic;

  /** It let the short wait pass, and has said nothing since. */
  boolean isLate;

  /** It let the long wait pass, and has had no traffic since. */
  boolean isGivenUp;

  /** The program has closed it. */
  boolean isDeserted;

  private Link(String name, boolean isCommand, Set<Integer> outputs, Message opening) {
    this.name = name;
    this.isCommand = isCommand;
    this.outputs = new HashSet<>(outputs);
    isRunning = isCommand;
    topic = opening.bytes().hashCode();
  }

  static Link connection(Message opening, boolean mayGreet) {
    Link link = new Link(opening.text(), /* isCommand= */ false, Set.of(0), opening);
    link.programSpokeLast = mayGreet;
    return link;
  }

  static Link command(Message opening, String name, Set<Integer> outputs) {
    return new Link(name, /* isCommand= */ true, outputs, opening);
  }

  void expectNoGreetingFrom(String service) {
    programSpokeLast &= hasHadTraffic || !name.equals(service);
  }

  boolean isOpen() {
    return isRunning || !outputs.isEmpty();
  }

  /** A command owes its end, unless it has answered input and may be waiting for more. */
  boolean owesReply() {
    return isOpen()
        && !isGivenUp
        && (programSpokeLast || isEnding || (isCommand && !(isInConversation && isRunning)));
  }

  /** Stands for the last thing said, so that another run knows the same silence again. */
  long topic() {
    return Chooser.mix(name.hashCode(), topic);
  }

  void note(Message message) {
    lastTrafficNanos = System.nanoTime();
    topic = Chooser.mix(message.kind().name().hashCode(), message.bytes().hashCode());
    hasHadTraffic = true;
    isGivenUp = false;
    isLate &= !message.isReply();
    programSpokeLast = !message.isReply();
    switch (message.kind()) {
      case SEND -> isInConversation = true;
      case SHUTDOWN, KILL -> isEnding = true;
      case CLOSE -> noteClose(message.number());
      case END -> outputs.remove(message.number());
      case FAILED -> outputs.clear();
      case EXITED, KILLED -> isRunning = false;
      default -> {}
    }
  }

  private void noteClose(int descriptor) {
    if (isCommand) {
      outputs.remove(descriptor);
    }
    isEnding |= descriptor == 0;
    isDeserted = !isCommand;
  }
}
