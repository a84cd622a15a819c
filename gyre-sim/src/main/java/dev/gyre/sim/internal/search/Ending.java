package dev.gyre.sim.internal.search;

/** How one run of a {@link Subject} ended. */
public interface Ending {
  /** Equal for the endings that count as one outcome. */
  Object identity();

  /** Equal for endings that went wrong in one way, whatever else tells them apart. */
  default Object fault() {
    return identity();
  }

  boolean failed();

  /** Whether the run was stopped at a limit. Such runs are slow, so a search makes few of them. */
  boolean wasCutOff();

  /**
   * Whether the run says nothing of the program, as when real time ended it. It is not repeated.
   */
  default boolean isUndecided() {
    return false;
  }
}
