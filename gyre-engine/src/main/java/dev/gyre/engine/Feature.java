package dev.gyre.engine;

/** What some engines can do and others cannot. */
public enum Feature {
  /** {@link EngineOptions#slowAwait()}. */
  SLOW_AWAIT("Node 10's await"),
  /** {@link Probe#onFunction} and {@link Probe#onStatement}. */
  STEPPING("stepping by statement"),
  /** {@link Limits} other than {@link Limits#NONE}. */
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
