package dev.gyre.sim.internal.backend;

import dev.gyre.sim.internal.files.Disk;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What the processes of one computer share: a disk, ports, an address and a wall clock. */
public final class Machine {
  private static final long FIRST_PID = 1000;

  /** What a crash wipes out. */
  static final class Kernel {
    final Ports tcpPorts = new Ports();
    final Ports udpPorts = new Ports();
    final Map<String, SimulatedServer> unixServers = new HashMap<>();
    final Map<Long, RunningProcess> processes = new LinkedHashMap<>();
    long nextPid = FIRST_PID;
    int threads;
    boolean hasCrashed;

    boolean hasHadProcess(long pid) {
      return pid >= FIRST_PID && pid < nextPid;
    }
  }

  final World world;
  final String name;
  final InetAddress address;
  final SplittableRandom random;
  final Disk disk;
  final Set<Mishap> mishaps = EnumSet.noneOf(Mishap.class);

  /** Those that lead to it or from it. */
  final List<Wire> wires = new ArrayList<>();

  final Map<Machine, Wire> wiresOut = new HashMap<>();
  private final Map<String, String> subjects = new HashMap<>();
  Kernel kernel = new Kernel();
  Duration clockOffset = Duration.ZERO;

  /** Null for the machine that the run started on. */
  @Nullable HostRunner host;

  long deafUntilNanos;
  long muteUntilNanos;
  long slowUntilNanos;

  Machine(World world, String name, InetAddress address, long seed, boolean canCrash) {
    this.world = world;
    this.name = name;
    this.address = address;
    random = new SplittableRandom(seed);
    disk = new Disk(world.surroundings.files(), this::now, random.split(), canCrash);
  }

  public InetAddress address() {
    return address;
  }

  public boolean isUp() {
    return !kernel.hasCrashed;
  }

  public void setClockOffset(Duration offset) {
    clockOffset = offset;
  }

  public void allow(Mishap mishap) {
    mishaps.add(mishap);
  }

  public Wire wireTo(Machine other) {
    return wiresOut.computeIfAbsent(other, to -> new Wire(this, to));
  }

  /** Each host counts its own, so that a fault keeps its name when another host's is dropped. */
  int askFault(String kind, int answers) {
    return world.askFault(subjects.computeIfAbsent(kind, first -> kind + "-of-" + name), answers);
  }

  Instant now() {
    return world.clock.instant().plus(clockOffset);
  }
}
