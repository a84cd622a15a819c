package dev.gyre.sim.internal.backend;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.UnixAddress;
import dev.gyre.sim.internal.story.AsyncStack;
import dev.gyre.sim.internal.story.Event;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A connection, from when it is asked for until its loop is told how that went. */
final class Dialling {
  final Event event;

  /** Why it failed, if the stream ends up with no peer. */
  ErrorCode refusal = ErrorCode.ECONNREFUSED;

  private final SimulatedStream stream;
  private final World world;
  private final SocketAddress target;
  private final @Nullable Wire wire;

  /** Holds it back before it sets out. */
  private @Nullable Gate gate;

  private @Nullable Handshake handshake;

  /** A Unix socket connects at once, or throws. */
  Dialling(SimulatedStream stream, SocketAddress target, @Nullable Wire wire) {
    this.stream = stream;
    this.target = target;
    this.wire = wire;
    world = stream.world;
    event = world.narrator.at(stream, "connect", () -> "the connection of", AsyncStack.EMPTY);
    if (!(target instanceof UnixAddress unix)) {
      gate = stream.newGate("connect", event);
      goOnIfDue();
    } else if (world.door.leadsTo(target)) {
      world.door.connect(stream, target);
    } else {
      join(stream.network.unixServerAt(unix));
    }
  }

  void goOnIfDue() {
    if (gate == null || !gate.passes()) {
      return;
    }
    gate = null;
    world.chooser.observe(stream.serial);
    if (wire != null) {
      Machine other = wire.to;
      handshake = new Handshake(wire, failure -> finishHandshake(other, failure));
    } else if (stream.network.leadsOutside((InetSocketAddress) target)) {
      reachOutside();
    } else {
      reachServer(stream.ports());
    }
  }

  boolean isOnTheWire() {
    return handshake != null;
  }

  boolean isOver() {
    return gate == null && handshake == null;
  }

  void abandon() {
    if (gate != null) {
      gate.open();
    }
    if (handshake != null) {
      handshake.abandon();
    }
  }

  private void finishHandshake(Machine other, @Nullable ErrorCode failure) {
    handshake = null;
    if (failure != null) {
      refusal = failure;
    } else if (!stream.hasVanished()) {
      reachServer(other.kernel.tcpPorts);
    }
    stream.network.stir(stream);
  }

  private void reachOutside() {
    try {
      world.door.connect(stream, target);
    } catch (SystemException failure) {
      refusal = failure.code();
    }
  }

  private void reachServer(Ports ports) {
    ports.listeningAt((InetSocketAddress) target, SimulatedServer.class).stream()
        .findFirst()
        .ifPresent(this::join);
  }

  private void join(SimulatedServer server) {
    SimulatedStream accepted = server.admit(stream.place.stack());
    stream.pairWith(accepted);
    accepted.local = asSeenBy(server.family, target);
    accepted.remote =
        asSeenBy(
            server.family,
            wire != null && stream.local instanceof InetSocketAddress bound
                ? new InetSocketAddress(wire.from.address, bound.getPort())
                : stream.localAddress());
  }

  /** A socket that listens on {@code ::} sees IPv4 addresses in their IPv6 form. */
  private static SocketAddress asSeenBy(StandardProtocolFamily family, SocketAddress address) {
    if (family != StandardProtocolFamily.INET6
        || !(address instanceof InetSocketAddress internet)
        || !(internet.getAddress() instanceof Inet4Address host)) {
      return address;
    }
    byte[] mapped = ByteBuffer.allocate(16).putInt(8, 0xFFFF).put(12, host.getAddress()).array();
    try {
      return new InetSocketAddress(Inet6Address.getByAddress(null, mapped, -1), internet.getPort());
    } catch (UnknownHostException wrongLength) {
      throw new IllegalStateException(wrongLength);
    }
  }
}
