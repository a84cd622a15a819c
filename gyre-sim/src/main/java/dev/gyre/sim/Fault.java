package dev.gyre.sim;

import dev.gyre.sim.internal.backend.Mishap;

/**
 * What an {@link ExploreTest} may do to a {@link Host#mayHave host}, whenever it chooses. Times are
 * parts of the test's {@link ExploreTest#maxDelayMillis longest delay}.
 */
public enum Fault {
  /** It crashes, and restarts at once or after the longest delay. */
  CRASH(Mishap.CRASH),

  /** For the longest delay it can send nothing, receive nothing, or neither. */
  PARTITION(Mishap.PARTITION),

  /** For the longest delay, all that it sends or is sent takes a fifth of that longer. */
  LATENCY(Mishap.LATENCY),

  /** A connection from it or to it is refused. */
  REFUSED_CONNECTION(Mishap.REFUSED_CONNECTION),

  /** A connection from it or to it gets no answer. */
  TIMED_OUT_CONNECTION(Mishap.TIMED_OUT_CONNECTION),

  /** On one of its connections, the kernel takes only half of a write. */
  SHORT_WRITE(Mishap.SHORT_WRITE),

  /** On one of its connections, the kernel takes nothing for a fifth of the longest delay. */
  FULL_SEND_BUFFER(Mishap.FULL_SEND_BUFFER);

  final Mishap mishap;

  Fault(Mishap mishap) {
    this.mishap = mishap;
  }
}
