package dev.gyre.sim.internal.schedule;

import dev.gyre.loop.Profile;

/**
 * What, besides its deviations, decides a run.
 *
 * @param seed the source of random numbers and temporary names
 * @param maxDelayMillis how late anything may be
 * @param faults whether connections may be reset, and file requests fail
 */
public record Settings(Profile profile, long seed, int maxDelayMillis, boolean faults) {
  public static final int DEFAULT_MAX_DELAY_MILLIS = 1000;

  public static Settings of(Profile profile) {
    return new Settings(profile, 0, DEFAULT_MAX_DELAY_MILLIS, false);
  }
}
