package dev.gyre.node.guest.child;

/**
 * What a message is. The child leads: the application asks only while it serves a {@link #CALL}, so
 * the two take turns as if on one thread. Notices may come at any time.
 */
enum Verb {
  // The child asks.
  /** An export's name, and its arguments. */
  CALL,
  /** Has the application take a step. */
  STEP,
  /** Has the application {@link #FORGET} all that it has dropped. */
  COLLECT,

  // The application asks, of a value by its number.
  /** Gives a number for a function, by a {@link dev.gyre.node.guest.ListArgs.Use}. */
  TAKE,
  INVOKE,
  ELEMENTS,
  BYTES,
  KEEP,
  DRAIN,

  // Either answers.
  RETURN,
  THROW,
  /** The script is being stopped, so the call that was being served gets no answer. */
  UNWIND,

  // Notices to the child.
  START,
  WAKE,
  CHALLENGE,

  // Notices to the application.
  OUTPUT,
  LOADING,
  LEFTOVER,
  /** The exit code, or a failure's text. */
  END,

  /** Either way: a number that its holder no longer needs. */
  FORGET
}
