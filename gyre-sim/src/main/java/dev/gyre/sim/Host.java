package dev.gyre.sim;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.sim.internal.backend.Cluster;
import dev.gyre.sim.internal.backend.HostRunner;
import dev.gyre.sim.internal.backend.Machine;
import dev.gyre.sim.internal.backend.Watcher;
import dev.gyre.sim.internal.backend.Wire;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A computer in a {@link Simulation}, with a loop, an address, a disk and a wall clock of its own.
 * Its disk starts out with the real files, and what it changes only it sees.
 */
public final class Host {
  private final String name;
  private final Cluster cluster;
  private final HostRunner runner;
  private final Machine machine;
  private final Watcher watcher;

  Host(String name, Cluster cluster, Watcher watcher, Consumer<Host> program) {
    this.name = name;
    this.cluster = cluster;
    this.watcher = watcher;
    runner = cluster.add(name, () -> program.accept(this));
    machine = runner.machine();
  }

  /** The name that resolves to its address. */
  public String name() {
    return name;
  }

  /** One of its ports. The address stays the same when it restarts. */
  public InetSocketAddress address(int port) {
    return new InetSocketAddress(machine.address(), port);
  }

  /**
   * Its loop, which the simulation runs. Each restart brings a new one.
   *
   * @throws IllegalStateException if the host is down
   */
  public EventLoop loop() {
    return runner.loop();
  }

  /** Sets how far its {@link EventLoop#clock wall clock} is ahead. Timers are not affected. */
  public Host setClockOffset(Duration offset) {
    machine.setClockOffset(requireNonNull(offset, "offset"));
    return this;
  }

  /** Lets an {@link ExploreTest} choose whether and when these strike it. */
  public Host mayHave(Fault... faults) {
    for (Fault fault : faults) {
      machine.allow(fault.mishap);
    }
    return this;
  }

  /** Whether it is running, rather than crashed. */
  public boolean isUp() {
    return machine.isUp();
  }

  /**
   * Cuts its power, if it is up. No callback of its runs again, and its peers are told nothing.
   * What it had not synced is lost, or in an {@link ExploreTest} may also be kept or torn. Called
   * in one of the host's own callbacks, this does not return.
   */
  public void crash() {
    runner.crash();
  }

  /**
   * Runs its program again, on a new loop and the same disk.
   *
   * @throws IllegalStateException if the host is up
   */
  public void restart() {
    if (isUp()) {
      throw new IllegalStateException("The host " + name + " is up. Crash it first");
    }
    runner.start();
  }

  /** The network from this host to another, in that direction only. */
  public Link to(Host other) {
    return new Link(List.of(wireTo(other)));
  }

  /** The network between this host and another, both ways. */
  public Link with(Host other) {
    return new Link(List.of(wireTo(other), other.wireTo(this)));
  }

  /** The network between this host and all the others that there are now, the test's loop too. */
  public Link withAll() {
    return new Link(
        cluster.machines().stream()
            .filter(other -> !other.equals(machine))
            .flatMap(other -> Stream.of(machine.wireTo(other), other.wireTo(machine)))
            .toList());
  }

  /** Puts a line in this host's lane of the trace, if one is being made. */
  public void note(String text) {
    watcher.noted(name, text);
  }

  @Override
  public String toString() {
    return name;
  }

  void start() {
    runner.start();
  }

  private Wire wireTo(Host other) {
    if (equals(other) || !cluster.equals(other.cluster)) {
      throw new IllegalArgumentException(
          "A link joins two hosts of one simulation, not " + name + " and " + other);
    }
    return machine.wireTo(other.machine);
  }
}
