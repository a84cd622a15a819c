package dev.gyre.examples.store;

/** A bug that can be planted in the store, for the search to find. */
enum Flaw {
  NONE,

  /** The log is written, but never synced. */
  MISSING_SYNC,

  /** The leader replies once its own log has a write, before any other has. */
  EARLY_REPLY,

  /** A candidate that reaches nobody takes over, so each side of a partition gets a leader. */
  LONELY_LEADER
}
