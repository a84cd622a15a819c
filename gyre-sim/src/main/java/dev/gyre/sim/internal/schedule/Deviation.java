package dev.gyre.sim.internal.schedule;

/**
 * One answer other than the default.
 *
 * @param step which of the run's choices it answers, counting from 1
 */
public record Deviation(int step, Label label, int answer) {
  @Override
  public String toString() {
    return step + " " + label + " " + answer;
  }
}
