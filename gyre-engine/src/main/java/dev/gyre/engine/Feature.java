package dev.gyre.engine;

/** What some engines can do and others cannot. */
public enum Feature {
  /** {@link EngineOptions#slowAwait()}. */
  SLOW_AWAIT("Node 10's await"),
  /** {@link Probe#onFunction} and {@link Probe#onStatement} leave nothing out. */
  STEPPING("following every statement"),
  /** A time zone for each world. Without it, setting one sets the whole process's. */
  OWN_TIME_ZONE("a time zone for each program"),
  /** The {@link Limits} on parts of the heap, and on the stack. */
  LIMITS("limits on the heap and the stack"),
  /** {@link Engine#debugTarget}. */
  INSPECTOR("the inspector");

  private final String words;

  Feature(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
