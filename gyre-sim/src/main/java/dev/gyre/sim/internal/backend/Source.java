package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.story.Event;

/** Something that a poll can find ready, as it would a descriptor. */
interface Source {
  /** What is ready, for an explanation. */
  Event event();

  /** In which callback it was set off. */
  long since();

  /** Tells the loop. Earlier callbacks of the same poll may have left nothing to tell. */
  void report();

  /** Whether its events cross no network, and so cannot be late. */
  default boolean isLocal() {
    return false;
  }
}
