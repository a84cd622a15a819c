package dev.gyre.sim.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A UDP socket. Datagrams may be late, but are never reordered, and only a fault loses one. */
final class SimulatedDatagram extends SimulatedSocket implements DatagramEndpoint {
  private static final int LARGEST_BYTES = 65_507;
  private static final int DATAGRAMS_PER_POLL = 32;

  private record Datagram(ByteBuffer bytes, InetSocketAddress sender, Gate gate) {}

  private final ArrayDeque<Datagram> inbox = new ArrayDeque<>();
  private final Set<InetAddress> groups = new HashSet<>();
  private @Nullable Listener listener;
  private @Nullable InetSocketAddress peer;
  private boolean receiving;

  SimulatedDatagram(SimulatedNetwork network, StandardProtocolFamily family) {
    super(network, family, network.world.narrator.thing("socket"));
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(InetSocketAddress target) {
    peer = network.inside(target);
    bound();
  }

  @Override
  public void disconnect() {
    peer = null;
  }

  @Override
  public SocketAddress remoteAddress() {
    if (peer == null) {
      throw new SystemException(ErrorCode.ENOTCONN, "getpeername");
    }
    return peer;
  }

  @Override
  public void startReceiving() {
    bound();
    receiving = true;
    network.stir(this);
  }

  @Override
  public void stopReceiving() {
    receiving = false;
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress given) {
    InetSocketAddress asked = given == null ? peer : given;
    if (asked == null || data.remaining() > LARGEST_BYTES) {
      throw new SystemException(
          asked == null ? ErrorCode.EDESTADDRREQ : ErrorCode.EMSGSIZE, "send");
    }
    boolean toGroup = asked.getAddress().isMulticastAddress();
    InetSocketAddress target = toGroup ? asked : network.inside(asked);
    InetSocketAddress sender =
        new InetSocketAddress(network.sourceFor(target.getAddress()), bound().getPort());
    Wire wire = network.wireTo(target.getAddress());
    if (wire == null) {
      arrive(ports(), data, sender, target);
    } else if (!wire.loses() && !hasVanished()) {
      ByteBuffer copy = copyOf(data);
      wire.send(() -> arrive(wire.to.kernel.udpPorts, copy, sender, target));
    }
    return true;
  }

  private static ByteBuffer copyOf(ByteBuffer data) {
    return ByteBuffer.allocate(data.remaining()).put(data.duplicate()).flip();
  }

  private static void arrive(
      Ports ports, ByteBuffer data, InetSocketAddress sender, InetSocketAddress target) {
    boolean toGroup = target.getAddress().isMulticastAddress();
    ports.listeningAt(target, SimulatedDatagram.class).stream()
        .filter(socket -> socket.peer == null || socket.peer.equals(sender))
        .filter(socket -> !toGroup || socket.groups.contains(target.getAddress()))
        .limit(toGroup ? Long.MAX_VALUE : 1)
        .forEach(socket -> socket.deliver(data, sender));
  }

  @Override
  public void send(ByteBuffer data, @Nullable InetSocketAddress target) {
    throw new IllegalStateException("There is always room, so no send has to wait");
  }

  @Override
  public void setMembership(
      boolean member, InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    if (!(member ? groups.add(group) : groups.remove(group))) {
      throw new SystemException(
          member ? ErrorCode.EADDRINUSE : ErrorCode.EADDRNOTAVAIL, "setsockopt");
    }
  }

  /** There is only one. */
  @Override
  public void setMulticastInterface(InetAddress via) {}

  @Override
  public Event event() {
    return inbox.isEmpty() ? place : inbox.element().gate().event();
  }

  @Override
  Ports ports() {
    return network.kernel.udpPorts;
  }

  @Override
  boolean hasNews() {
    return receiving && !inbox.isEmpty();
  }

  @Override
  boolean isReady() {
    return hasNews() && inbox.element().gate().passes();
  }

  @Override
  public void report() {
    for (int count = 0; count < DATAGRAMS_PER_POLL && isReady(); count++) {
      Datagram next = inbox.remove();
      world.narrator.happens(next.gate().event(), "");
      network.lend(next.bytes(), bytes -> requireNonNull(listener).received(bytes, next.sender()));
    }
  }

  @Override
  public void close() {
    super.close();
    receiving = false;
    inbox.forEach(datagram -> datagram.gate().open());
  }

  private void deliver(ByteBuffer data, InetSocketAddress sender) {
    world.chooser.admit("datagrams are never lost or reordered");
    inbox.add(
        new Datagram(
            copyOf(data),
            sender,
            newGate(
                "datagram",
                world.narrator.at(this, "datagram", () -> "a datagram for", AsyncStack.EMPTY))));
    network.stir(this);
  }

  private InetSocketAddress bound() {
    if (local == null) {
      bind(new InetSocketAddress(Ports.wildcard(family), 0), Set.of());
    }
    return (InetSocketAddress) localAddress();
  }
}
