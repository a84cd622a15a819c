package dev.gyre.loop.spi;

/** Where a callback waited. */
public enum CallbackQueue {
  SCRIPT,
  TIMER,
  IMMEDIATE,
  /** Any callback of a handle or request, other than a timer's or a close callback. */
  IO,
  CLOSE,
  TICK,
  MICROTASK
}
