package dev.gyre.sim.internal.schedule;

import java.util.Locale;

/** The kinds of choice. The answer 0 is always that of a quick and idle machine. */
public enum Question {
  /** How many milliseconds pass before a reading of the clock. */
  STALL,
  /** How long a request, a connection or a socket's input is held back: a {@link Hold}. */
  HOLD,
  /** Which of several ready things goes next, counting from 0. */
  PICK,
  /** Whether an unfinished request takes effect ahead of an operation on the same file. */
  OVERTAKE,
  /** After how many bytes a read ends. */
  SPLIT,
  /** Whether a request fails, or a connection is reset. */
  FAULT;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
