package dev.gyre.sim.internal.backend;

/** Something that a poll can find ready, as it would a descriptor. */
interface Source {
  /** Names what is ready, for an explanation. */
  String name();

  /** In which callback it was set off. */
  long since();

  /** Tells the loop. Earlier callbacks of the same poll may have left nothing to tell. */
  void report();

  /** Whether its events cross no network, and so cannot be late. */
  default boolean isLocal() {
    return false;
  }
}
