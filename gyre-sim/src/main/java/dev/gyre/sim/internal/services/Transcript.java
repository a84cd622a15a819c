package dev.gyre.sim.internal.services;

import dev.gyre.sim.internal.schedule.Halt;
import dev.gyre.sim.internal.services.Message.Kind;
import java.util.ArrayList;
import java.util.List;

/** The messages of a run so far. A run that is cut off may still add one while they are read. */
final class Transcript {
  private final List<Message> messages = new ArrayList<>();
  private long bytes;

  /** How often the run has listened since the last message. */
  private int listenings;

  synchronized void add(Message message) {
    bytes += message.bytes().length() + Recording.BYTES_PER_MESSAGE;
    if (bytes > Recording.MOST_BYTES) {
      throw new Halt(
          Halt.Reason.REFUSED,
          "a simulated run cannot exchange more than %d MiB with real services."
              .formatted(Recording.MOST_BYTES >> 20));
    }
    messages.add(message);
    listenings = 0;
  }

  synchronized void listened(long nowMillis, List<Message> replies) {
    listenings++;
    if (!replies.isEmpty()) {
      add(new Message(Kind.WAIT, 0, listenings, Long.toString(nowMillis)));
      replies.forEach(this::add);
    }
  }

  synchronized boolean isEmpty() {
    return messages.isEmpty();
  }

  synchronized List<Message> messages() {
    return List.copyOf(messages);
  }
}
