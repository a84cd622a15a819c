package dev.gyre.sim.internal.services;

import java.util.List;

/**
 * All that one run and its real services said to each other.
 *
 * @param key what the run's random bytes came from, in hexadecimal
 */
public record Recording(RealNames names, String key, List<Message> messages) {
  /** How many bytes a run may exchange with its services. */
  static final int MOST_BYTES = 32 << 20;

  /** What a message counts for besides its bytes. */
  static final int BYTES_PER_MESSAGE = 64;

  public Recording {
    messages = List.copyOf(messages);
  }

  /** The line of its file that holds a message. */
  int lineOf(int index) {
    return index + names.hosts().size() + names.commands().size() + 3;
  }
}
