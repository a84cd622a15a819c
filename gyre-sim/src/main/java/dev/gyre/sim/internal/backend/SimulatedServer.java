package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.ServerEndpoint;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import java.net.StandardProtocolFamily;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A listening socket. Its backlog has no limit. */
final class SimulatedServer extends SimulatedSocket implements ServerEndpoint {
  private record Waiting(SimulatedStream connection, Gate gate) {}

  private final ArrayDeque<Waiting> backlog = new ArrayDeque<>();
  private @Nullable Listener listener;
  private boolean takesAll;

  SimulatedServer(SimulatedNetwork network, StandardProtocolFamily family) {
    super(network, family, network.world.narrator.thing("server"));
  }

  /** Makes this end of a new connection. */
  SimulatedStream admit(AsyncStack dialler) {
    SimulatedStream connection =
        new SimulatedStream(network, family, world.narrator.connectionTo(place));
    Event arrival = world.narrator.at(this, "accept", () -> "a connection to", dialler);
    backlog.add(new Waiting(connection, connection.newGate("accept", arrival)));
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
  public Event event() {
    return backlog.stream()
        .map(Waiting::gate)
        .filter(Gate::isOpen)
        .map(Gate::event)
        .findFirst()
        .orElse(place);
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
      world.narrator.happens(next.gate().event(), "");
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
