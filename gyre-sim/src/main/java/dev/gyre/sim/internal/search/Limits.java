package dev.gyre.sim.internal.search;

/**
 * How far a search goes.
 *
 * @param runsAfterFailure how many more runs may look for other outcomes once one has failed,
 *     unless so few are left that the search may complete
 * @param shard which part of the search this is, counting from 0
 */
public record Limits(int maxRuns, int runsAfterFailure, int shard, int shards) {
  /** The {@code maxRuns} of a search that only time limits. */
  public static final int ENDLESS = Integer.MAX_VALUE;
}
