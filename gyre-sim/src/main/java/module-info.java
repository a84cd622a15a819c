/** A loop on virtual time, and the search for races. Start at {@link dev.gyre.sim.Simulation}. */
module dev.gyre.sim {
  requires transitive dev.gyre.loop;

  // For @ExploreTest, whose users bring their own.
  requires static org.junit.jupiter.api;

  exports dev.gyre.sim;

  uses dev.gyre.loop.spi.LaneTracer;

  // JUnit makes the extension by reflection.
  opens dev.gyre.sim to
      org.junit.platform.commons;
}
