package dev.gyre.sim;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/**
 * A loop on a virtual clock, pool, loopback network and file layer, for tests. Time passes only
 * when the loop would sleep, or is kept busy; pool work is done on the loop's thread in the next
 * poll; and changes to files stay in memory. So a test neither waits nor races.
 *
 * <p>What cannot be simulated, such as a child process or an outside host, ends the run with an
 * {@link Error} that names it. So does a loop that would wait for ever. {@link ExploreTest} runs a
 * test in other orders too.
 */
public final class Simulation implements AutoCloseable {
  private final SimulatedBackend backend;
  private final EventLoop loop;

  Simulation(SimulatedBackend backend) {
    this.backend = backend;
    loop = backend.openLoop();
    backend.begin();
  }

  /** Makes a simulation with Node 24's order. */
  public static Simulation create() {
    return create(Profile.NODE24);
  }

  /** Makes a simulation with the given order. */
  public static Simulation create(Profile profile) {
    return new Simulation(
        new SimulatedBackend(
            Settings.of(profile),
            new Chooser(Strategy.replaying(List.of()), /* recording= */ false),
            SimulatedBackend.Surroundings.plain(InputStream.nullInputStream())));
  }

  /** The simulated loop, which belongs to the thread that made the simulation. */
  public EventLoop loop() {
    return loop;
  }

  /** How much virtual time has passed. */
  public Duration elapsed() {
    return Duration.ofNanos(backend.peekNanos());
  }

  /** Lets time pass with no turn of the loop, as if the calling code had been busy that long. */
  public void block(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Time cannot run backwards: " + time);
    }
    backend.block(time);
  }

  /** Closes the loop. */
  @Override
  public void close() {
    loop.close();
  }
}
