package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.schedule.Chooser;
import java.net.InetAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The machines of a run, by name and by address. */
public final class Cluster {
  /** What hosts call the machine that the run started on. */
  public static final String HOME = "test";

  private static final int MOST_MACHINES = 65_000;
  private static final Pattern HOST_NAME =
      Pattern.compile("(?!.*localhost$)(?=.{1,253}$)[a-z][a-z0-9-]*(\\.[a-z0-9-]+)*");

  private final World world;
  private final Map<String, Machine> byName = new LinkedHashMap<>();
  private final Map<InetAddress, Machine> byAddress = new HashMap<>();
  final Machine home;
  final KeepAlives keepAlives;

  Cluster(World world) {
    this.world = world;
    keepAlives = new KeepAlives(world);
    home = new Machine(world, HOME, addressOf(0), world.settings.seed(), /* canCrash= */ false);
  }

  /** Adds a host that is not yet started. */
  public HostRunner add(String name, Runnable program) {
    Machine machine = machine(name);
    if (machine.host != null || machine.equals(home)) {
      throw new IllegalArgumentException("There is a host named \"" + name + "\" already");
    }
    HostRunner host = new HostRunner(machine, program);
    machine.host = host;
    return host;
  }

  /** Hosts refer to each other, so a name gets its machine when it is first mentioned. */
  public Machine machine(String name) {
    if (byName.isEmpty()) {
      list(home);
    }
    Machine known = byName.get(name);
    if (known != null) {
      return known;
    } else if (!HOST_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "A host needs a name such as \"db-1\", in lower case and not localhost, not \""
              + name
              + "\"");
    } else if (byName.size() > MOST_MACHINES) {
      throw new IllegalStateException("A simulation has at most " + MOST_MACHINES + " hosts");
    }
    long seed = Chooser.mix(world.settings.seed(), name.hashCode());
    Machine machine =
        new Machine(world, name, addressOf(byName.size()), seed, /* canCrash= */ true);
    list(machine);
    return machine;
  }

  public Collection<Machine> machines() {
    return byName.values();
  }

  /** Ends every fault of the network, but leaves the latencies that were set. */
  public void heal() {
    for (Machine machine : machines()) {
      machine.deafUntilNanos = 0;
      machine.muteUntilNanos = 0;
      machine.slowUntilNanos = 0;
    }
    for (Machine machine : machines()) {
      for (Wire wire : machine.wires) {
        wire.release();
        wire.heal();
      }
    }
  }

  @Nullable Machine named(String name) {
    return byName.get(name.toLowerCase(Locale.ROOT));
  }

  @Nullable Machine at(InetAddress address) {
    return byAddress.get(address);
  }

  void afterTurnOn(Machine machine) {
    world.watcher.turnEnded();
    if (machine.host != null) {
      machine.host.offerFaults();
    }
  }

  /** Reports a fault that the search has chosen. */
  void tell(Machine machine, String what) {
    tell(machine, what, () -> "");
  }

  void tell(Machine machine, String what, Supplier<String> aftermath) {
    long millis = world.clock.millis();
    world.chooser.observe(Chooser.mix(machine.name.hashCode(), what.hashCode()));
    world.narrator.tell(
        () -> "at " + millis + " ms, " + machine.name + " " + what + aftermath.get());
    world.watcher.happened(machine.name, what);
  }

  private void list(Machine machine) {
    byName.put(machine.name, machine);
    byAddress.put(machine.address, machine);
  }

  private static InetAddress addressOf(int index) {
    return Ports.address(10, 0, index / 254, index % 254 + 1);
  }
}
