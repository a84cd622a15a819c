package dev.gyre.engine.v8;

/** What Java asks of the C++ layer, in the order of {@code border.h}. */
enum Request {
  START,
  LISTEN,
  OPEN,
  ENTER,
  LEAVE,
  CLOSE,
  CALL,
  RUN_MICROTASKS,
  ADD_MICROTASK,
  RUN_TASK,
  DROP_TASK,
  RESERVE_WIRE,
  DESCRIBE,
  ELEMENTS,
  KEEP,
  RELEASE,
  HOLD_MEMORY,
  FREE_MEMORY,
  TAKE_DEAD_HANDLES,
  TERMINATE,
  RESUME,
  ASK_FOR_SAMPLE,
  STACK,
  COLLECT_GARBAGE,
  IS_WIDE,
  LIMIT_MEMORY,
  SET_MEMORY_FIGURES,
  CHECK_MEMORY,
  INSPECT,
  PERFORM_ADDON_WORK;

  @SuppressWarnings("EnumOrdinal") // The order is the agreement.
  long send(long world, long a, long b, long c) {
    return Library.call(ordinal(), world, a, b, c);
  }

  long send(long world, long a) {
    return send(world, a, 0, 0);
  }
}
