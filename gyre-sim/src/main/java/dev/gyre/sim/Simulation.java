package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Profile;
import dev.gyre.sim.internal.backend.Cluster;
import dev.gyre.sim.internal.backend.SimulatedBackend;
import dev.gyre.sim.internal.schedule.Chooser;
import dev.gyre.sim.internal.schedule.Settings;
import dev.gyre.sim.internal.schedule.Strategy;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A loop on a virtual clock, pool, network and file layer, for tests; and any number of {@link
 * #host hosts} on the same clock. Time passes only when every loop would sleep, or one is kept
 * busy; pool work is done in the next poll; and changes to files stay in memory. All of it runs on
 * the test's thread. So a test neither waits nor races.
 *
 * <p>What cannot be simulated, such as a child process or an outside host, ends the run with an
 * {@link Error} that names it. So does a loop that would wait for ever. {@link ExploreTest} runs a
 * test in other orders too.
 */
public final class Simulation implements AutoCloseable {
  private final SimulatedBackend backend;
  private final Chooser chooser;
  private final Onlooker onlooker;
  private final Cluster cluster;
  private final EventLoop loop;
  private final List<Host> hosts = new ArrayList<>();

  Simulation(SimulatedBackend backend, Chooser chooser, Onlooker onlooker) {
    this.backend = backend;
    this.chooser = chooser;
    this.onlooker = onlooker;
    cluster = backend.serveTest(onlooker);
    loop = backend.openLoop();
    backend.begin();
  }

  /** Makes a simulation with Node 24's order. */
  public static Simulation create() {
    return create(Profile.NODE24);
  }

  /** Makes a simulation with the given order. */
  public static Simulation create(Profile profile) {
    Chooser chooser = new Chooser(Strategy.replaying(List.of()), /* recording= */ false);
    var surroundings = SimulatedBackend.Surroundings.plain(InputStream.nullInputStream());
    return new Simulation(
        new SimulatedBackend(Settings.of(profile), chooser, surroundings),
        chooser,
        new Onlooker(/* knowsPlaces= */ true));
  }

  /**
   * The test's own loop, which belongs to the thread that made the simulation. Running it runs the
   * hosts too. They know it by the name {@code test}.
   */
  public EventLoop loop() {
    return loop;
  }

  /**
   * Adds a host, and starts it. What its callbacks throw comes out of the call that runs the
   * simulation.
   *
   * @param program sets up the host's {@link Host#loop loop}, without running it: now, and after
   *     each restart
   */
  public Host host(String name, Consumer<Host> program) {
    Host host = new Host(name, cluster, onlooker, requireNonNull(program, "program"));
    hosts.add(host);
    host.start();
    return host;
  }

  /** A port of the host with this name, which need not have been added yet. */
  public InetSocketAddress address(String host, int port) {
    return new InetSocketAddress(cluster.machine(host).address(), port);
  }

  /** Runs all loops for so long. */
  public void runFor(Duration time) {
    runUntil(time, () -> false);
  }

  /** Runs all loops until a condition holds, or the limit has passed. Returns whether it holds. */
  public boolean runUntil(Duration limit, BooleanSupplier condition) {
    requireForwards(limit);
    return backend.runUntil(condition, limit);
  }

  /** States what must hold now and after every turn of every loop, or else the test fails. */
  public void always(String claim, BooleanSupplier holds) {
    String broken = "it is not true that " + claim;
    onlooker.addInvariant(() -> require(holds.getAsBoolean(), broken));
  }

  /**
   * States what must hold in the end. This {@link #heal heals} the network, restarts the hosts that
   * are down, and runs with no fault or delay until it holds. The test fails if the limit comes
   * first.
   */
  public void eventually(String claim, Duration limit, BooleanSupplier holds) {
    chooser.waitToOpen();
    try {
      heal();
      List.copyOf(hosts).stream().filter(host -> !host.isUp()).forEach(Host::restart);
      require(
          runUntil(limit, holds),
          "after " + limit.toMillis() + " ms without faults, it is still not true that " + claim);
    } finally {
      chooser.open();
    }
  }

  /** Cuts the network between each of these hosts and each of those, both ways. */
  public void partition(List<Host> these, List<Host> those) {
    these.forEach(host -> those.forEach(other -> host.with(other).partition()));
  }

  /** {@link Link#heal Heals} and releases every link. Latencies that were set stay. */
  public void heal() {
    cluster.heal();
  }

  /** How much virtual time has passed. */
  public Duration elapsed() {
    return Duration.ofNanos(backend.peekNanos());
  }

  /** Lets time pass with no turn of any loop, as if the calling code had been busy that long. */
  public void block(Duration time) {
    requireForwards(time);
    backend.block(time);
  }

  /**
   * Records all loops from now until {@link #close}, as a stepper page with a lane for each host.
   *
   * @throws IllegalStateException if {@code gyre-trace} is not among the dependencies
   */
  public void traceTo(Path page) {
    onlooker.traceTo(page);
  }

  /** Closes the test's loop, and drops the hosts without running any more of their callbacks. */
  @Override
  public void close() {
    try {
      loop.close();
    } finally {
      onlooker.finishTrace(null);
    }
  }

  static void requireForwards(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("Time cannot run backwards: " + time);
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError("At " + elapsed().toMillis() + " ms, " + otherwise);
    }
  }
}
