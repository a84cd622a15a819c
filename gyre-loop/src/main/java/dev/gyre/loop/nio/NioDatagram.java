package dev.gyre.loop.nio;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.nio.channels.SelectionKey;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A UDP socket on a selector. */
final class NioDatagram extends NioEndpoint<DatagramChannel> implements DatagramEndpoint {
  private record Membership(
      InetAddress group, NetworkInterface via, @Nullable InetAddress source) {}

  private final Map<Membership, MembershipKey> memberships = new HashMap<>();
  private @Nullable Listener listener;
  private @Nullable ByteBuffer outgoing;
  private @Nullable InetSocketAddress outgoingTarget;

  NioDatagram(NioNetwork network, DatagramChannel channel) {
    super(network, channel);
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(InetSocketAddress peer) {
    SocketErrors.attempt("connect", () -> channel.connect(peer));
  }

  @Override
  public void disconnect() {
    SocketErrors.attempt("disconnect", channel::disconnect);
  }

  @Override
  public SocketAddress remoteAddress() {
    return peer(SocketErrors.attempt("getpeername", channel::getRemoteAddress));
  }

  @Override
  public void startReceiving() {
    SocketErrors.attempt(
        "bind", () -> channel.getLocalAddress() == null ? channel.bind(null) : channel);
    want(SelectionKey.OP_READ, true);
  }

  @Override
  public void stopReceiving() {
    want(SelectionKey.OP_READ, false);
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    if (target == null && !channel.isConnected()) {
      throw new SystemException(ErrorCode.EDESTADDRREQ, "send");
    }
    int sent =
        SocketErrors.attempt(
            "send",
            () ->
                target == null
                    ? channel.write(data.duplicate())
                    : channel.send(data.duplicate(), target));
    return sent == data.remaining();
  }

  @Override
  public void send(ByteBuffer data, @Nullable InetSocketAddress target) {
    outgoing = data;
    outgoingTarget = target;
    want(SelectionKey.OP_WRITE, true);
  }

  @Override
  public void setMembership(
      boolean member, InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    Membership membership = new Membership(group, interfaceOf(via), source);
    if (member == memberships.containsKey(membership)) {
      throw new SystemException(
          member ? ErrorCode.EADDRINUSE : ErrorCode.EADDRNOTAVAIL, "setsockopt");
    }
    if (member) {
      memberships.put(membership, SocketErrors.attempt("setsockopt", () -> join(membership)));
    } else {
      requireNonNull(memberships.remove(membership)).drop();
    }
  }

  @Override
  public void setMulticastInterface(InetAddress via) {
    SocketErrors.attempt(
        "setsockopt",
        () -> channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, interfaceOf(via)));
  }

  @Override
  public void close() {
    super.close();
    network.releaseClosed(); // The port must be free on return.
  }

  @Override
  void ready(int operations) {
    Listener reports = requireNonNull(listener);
    if (wants(operations & SelectionKey.OP_READ)) {
      receive(reports);
    }
    if (wants(operations & SelectionKey.OP_WRITE)) {
      SystemException error = null;
      try {
        if (!trySend(requireNonNull(outgoing), outgoingTarget)) {
          return;
        }
      } catch (SystemException e) {
        error = e;
      }
      outgoing = null;
      want(SelectionKey.OP_WRITE, false);
      reports.sent(error);
    }
  }

  private void receive(Listener reports) {
    ByteBuffer buffer = network.receiveBuffer;
    for (int i = 0; i < StreamEndpoint.READS_PER_POLL && wants(SelectionKey.OP_READ); i++) {
      SocketAddress sender;
      try {
        sender = channel.receive(buffer.clear().order(ByteOrder.BIG_ENDIAN));
      } catch (IOException e) {
        reports.receiveFailed(SocketErrors.translate(e, "recvmsg"));
        return;
      }
      if (sender == null) {
        return;
      }
      reports.received(buffer.flip(), (InetSocketAddress) sender);
    }
  }

  private MembershipKey join(Membership membership) throws IOException {
    return membership.source == null
        ? channel.join(membership.group, membership.via)
        : channel.join(membership.group, membership.via, membership.source);
  }

  private static NetworkInterface interfaceOf(@Nullable InetAddress via) {
    NetworkInterface found = SocketErrors.attempt("setsockopt", () -> findInterface(via));
    if (found == null) {
      throw new SystemException(ErrorCode.ENODEV, "setsockopt");
    }
    return found;
  }

  private static @Nullable NetworkInterface findInterface(@Nullable InetAddress via)
      throws IOException {
    if (via instanceof Inet6Address scoped && scoped.getScopeId() != 0) {
      return NetworkInterface.getByIndex(scoped.getScopeId());
    } else if (via != null && !via.isAnyLocalAddress()) {
      return NetworkInterface.getByInetAddress(via);
    }
    // The JDK cannot leave the choice to the system.
    for (NetworkInterface candidate : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (candidate.isUp() && candidate.supportsMulticast()) {
        return candidate;
      }
    }
    return null;
  }
}
