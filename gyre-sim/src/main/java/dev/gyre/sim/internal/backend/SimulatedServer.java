package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import java.net.StandardProtocolFamily;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A listening socket. Its backlog has no limit. */
final class SimulatedServer extends SimulatedSocket implements ServerEndpoint {
  private record Waiting(SimulatedStream connection, Gate gate) {}

  private final String place;
  private final ArrayDeque<Waiting> backlog = new ArrayDeque<>();
  private @Nullable Listener listener;
  private boolean takesAll;

  SimulatedServer(SimulatedNetwork network, StandardProtocolFamily family) {
    super(network, family);
    place = world.narrator.thing("server");
  }

  /** Makes this end of a new connection. */
  SimulatedStream admit() {
    SimulatedStream connection = new SimulatedStream(network, family, place);
    backlog.add(new Waiting(connection, connection.newGate("accept", name())));
    network.stir(this);
    return connection;
  }

  @Override
  public void startAccepting(Listener listener, boolean allWaiting) {
    this.listener = listener;
    takesAll = allWaiting;
    network.stir(this);
  }

  @Override
  public void stopAccepting() {
    listener = null;
  }

  @Override
  public String name() {
    return "a connection to " + place;
  }

  @Override
  Ports ports() {
    return network.kernel.tcpPorts;
  }

  @Override
  boolean hasNews() {
    return listener != null && !backlog.isEmpty();
  }

  @Override
  boolean isReady() {
    return firstArrived() != null;
  }

  @Override
  public void report() {
    for (boolean more = true; more && listener != null; more = takesAll) {
      Waiting next = firstArrived();
      if (next == null) {
        return;
      }
      backlog.remove(next);
      world.chooser.observe(next.connection().serial);
      requireNonNull(listener).accepted(next.connection());
    }
  }

  private @Nullable Waiting firstArrived() {
    return backlog.stream().filter(waiting -> waiting.gate().passes()).findFirst().orElse(null);
  }

  @Override
  public void close() {
    super.close();
    listener = null;
    for (Waiting waiting : backlog) {
      waiting.gate().open();
      waiting.connection().set(Option.RESET_ON_CLOSE, 1);
      waiting.connection().close();
    }
    backlog.clear();
    if (local instanceof UnixAddress address) {
      network.unixServerClosed(this, address);
    }
  }
}
