package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.loop.spi.LoopControl;
import java.time.Duration;

/**
 * A loop on a virtual clock, for tests. Time passes only when the loop would sleep, and pool work
 * is done on the loop's thread in the next poll, so a test neither waits nor races.
 */
public final class Simulation implements AutoCloseable {
  private final VirtualBackend backend = new VirtualBackend();
  private final EventLoop loop;

  private Simulation(Profile profile) {
    loop = LoopControl.createLoop(backend, profile);
  }

  /** Makes a simulation with Node 24's order. */
  public static Simulation create() {
    return create(Profile.NODE24);
  }

  /** Makes a simulation with the given order. */
  public static Simulation create(Profile profile) {
    return new Simulation(profile);
  }

  /** The simulated loop, which belongs to the thread that made the simulation. */
  public EventLoop loop() {
    return loop;
  }

  /** How much virtual time has passed. */
  public Duration elapsed() {
    return Duration.ofNanos(backend.nowNanos());
  }

  /** Lets time pass with no turn of the loop, as if the calling code had been busy that long. */
  public void block(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Time cannot run backwards: " + time);
    }
    backend.advance(time);
  }

  /** Closes the loop. */
  @Override
  public void close() {
    loop.close();
  }
}
