package dev.gyre.engine.v8;

/** What Java and C++ agree on. {@code border.h} has the same numbers, and says more. */
final class Border {
  static final int SLOT_COUNT = 128;
  static final int SLOT_BYTES = 24;
  static final int MOST_ARGUMENTS = 24;

  // Events. Zero and up call the Java function with that id.
  static final int MICROTASK = -1;
  static final int WAIT_TASK = -2;
  static final int FINALIZER_TASK = -3;
  static final int DELAYED_CHORE = -4;
  static final int HEAP_IS_FULL = -5;
  static final int SAMPLE = -6;
  static final int ADDON = -7;
  static final int RECOUNT = -8;
  static final int RECLAIM = -9;
  static final int INSPECTOR_MESSAGE = -20;
  static final int PAUSED = -21;
  static final int RESUMED = -22;
  static final int TOLD_TO_RUN = -23;
  static final int INTERJECTION = -24;
  static final int URL_WANTED = -25;

  // Outcomes.
  static final int NOTHING = 0;
  static final int RETURNED = 1;
  static final int THREW = 2;
  static final int TERMINATED = 3;

  // Tags.
  static final int UNDEFINED = 0;
  static final int NULL = 1;
  static final int FALSE = 2;
  static final int TRUE = 3;
  static final int INT = 4;
  static final int DOUBLE = 5;
  static final int LATIN1 = 6;
  static final int UTF16 = 7;
  static final int BIG_INT = 8;
  static final int HANDLE = 9;
  static final int FUNCTION = 10;
  static final int ARRAY = 11;
  static final int OBJECT = 12;
  static final int BYTES = 13;
  static final int RESIZABLE_BYTES = 14;
  static final int ERROR = 15;
  static final int KEPT = 16;
  static final int MEMORY = 17;

  private Border() {}
}
