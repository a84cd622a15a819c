package dev.gyre.sim.internal.backend;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.story.Event;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What simulated sockets have in common: an address, options, and a place in the next poll. */
abstract class SimulatedSocket implements Endpoint, Source {
  private static final int LONGEST_KEEP_ALIVE_SECONDS = 32_767;
  private static final int HIGHEST_TTL = 255;
  private static final int USUAL_BUFFER_BYTES = 212_992;

  final World world;

  /** That of the loop that has it. A pipe can pass from one to another. */
  SimulatedNetwork network;

  final StandardProtocolFamily family;
  final long serial;

  /** Where the program made it. */
  final Event place;

  private final Map<Option, Integer> options = new EnumMap<>(Option.class);
  @Nullable SocketAddress local;
  Set<BindOption> bindOptions = Set.of();
  boolean closed;

  /** Whether a real service takes part, which can be late even on a Unix socket. */
  boolean leadsOutside;

  long stirredIn;

  SimulatedSocket(SimulatedNetwork network, StandardProtocolFamily family, Event place) {
    this.place = place;
    this.world = network.world;
    this.network = network;
    this.family = family;
    serial = world.nextSerial();
  }

  /** Whether there is something to report, be it held back. */
  abstract boolean hasNews();

  /** Whether the news is there for this poll. */
  abstract boolean isReady();

  /** The ports that this kind of socket takes from. */
  abstract Ports ports();

  @Override
  public final boolean isLocal() {
    return family == StandardProtocolFamily.UNIX;
  }

  @Override
  public final long since() {
    return stirredIn;
  }

  /** Whether it was lost in a crash, which its peer knows nothing of. */
  final boolean hasVanished() {
    return network.kernel.hasCrashed;
  }

  /** The address by which a reader would know it. */
  String describeAddress() {
    return describe(local);
  }

  static String describe(@Nullable SocketAddress address) {
    if (address instanceof InetSocketAddress internet) {
      String host = internet.getAddress().getHostAddress();
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + internet.getPort();
    }
    return address instanceof UnixAddress unix ? unix.path() : "";
  }

  /** Makes a gate for what has just been sent here. */
  final Gate newGate(String subject, Event event) {
    Gate gate =
        new Gate(world, network.seat, new Gate.Wording(subject, event, "arrived"), serial, false);
    if (isLocal() && !leadsOutside) {
      gate.open();
    }
    return gate;
  }

  @Override
  public void bind(SocketAddress address, Set<BindOption> how) {
    bind(address, how, "bind");
  }

  final void bind(SocketAddress address, Set<BindOption> how, String syscall) {
    if (local != null) {
      throw new SystemException(ErrorCode.EINVAL, syscall);
    }
    bindOptions = Set.copyOf(how);
    local =
        address instanceof InetSocketAddress internet
            ? ports().take(this, internet, syscall)
            : address;
  }

  @Override
  public final SocketAddress localAddress() {
    if (local != null) {
      return local;
    }
    return isLocal() ? new UnixAddress("") : new InetSocketAddress(Ports.wildcard(family), 0);
  }

  @Override
  public final void set(Option option, int value) {
    boolean valid =
        switch (option) {
          case KEEP_ALIVE_SECONDS -> value >= 1 && value <= LONGEST_KEEP_ALIVE_SECONDS;
          case TTL -> value >= 1 && value <= HIGHEST_TTL;
          case MULTICAST_TTL -> value >= -1 && value <= HIGHEST_TTL;
          default -> true;
        };
    if (!valid) {
      throw new SystemException(ErrorCode.EINVAL, "setsockopt");
    }
    options.put(option, value);
    if (option == Option.KEEP_ALIVE && this instanceof SimulatedStream stream) {
      world.cluster.keepAlives.watch(stream);
    }
  }

  @Override
  public final int get(Option option) {
    if (option == Option.SEND_BUFFER_BYTES || option == Option.RECEIVE_BUFFER_BYTES) {
      // Linux doubles what it is given.
      return 2 * options.getOrDefault(option, USUAL_BUFFER_BYTES / 2);
    }
    return options.getOrDefault(option, 0);
  }

  @Override
  public void close() {
    closed = true;
    ports().release(this);
  }
}
