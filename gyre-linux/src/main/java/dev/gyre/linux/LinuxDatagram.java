package dev.gyre.linux;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A UDP socket. */
final class LinuxDatagram extends LinuxEndpoint implements DatagramEndpoint {
  private static final CFunction SENDTO = CFunction.returningLong("sendto");
  private static final CFunction RECVFROM = CFunction.returningLong("recvfrom");
  private static final int IP_MULTICAST_IF = 32;
  private static final int IPV6_MULTICAST_IF = 17;
  private static final int MCAST_JOIN_GROUP = 42;
  private static final int MCAST_LEAVE_GROUP = 45;
  private static final int MCAST_JOIN_SOURCE_GROUP = 46;
  private static final int MCAST_LEAVE_SOURCE_GROUP = 47;

  // In struct group_source_req, which begins like struct group_req.
  private static final int GROUP = 8;
  private static final int SOURCE = GROUP + SocketAddresses.STORAGE_BYTES;

  private @Nullable Listener listener;
  private @Nullable ByteBuffer outgoing;
  private @Nullable InetSocketAddress outgoingTarget;

  LinuxDatagram(Poller poller, Scratch scratch, int fd, int family) {
    super(poller, scratch, fd, family);
  }

  @Override
  boolean alwaysReusesAddress() {
    return false;
  }

  @Override
  public void attach(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void connect(InetSocketAddress peer) {
    Sockets.CONNECT.callOrThrow(fd, scratch.structAddress, putAddress(peer, "connect"));
  }

  @Override
  public void disconnect() {
    InetSocketAddress before = (InetSocketAddress) localAddress();
    scratch.zeroedStruct(); // AF_UNSPEC
    Sockets.CONNECT.callOrThrow(fd, scratch.structAddress, SocketAddresses.STORAGE_BYTES);
    bindIfUnbound(before.getPort()); // Linux gives up a port that it chose itself.
  }

  @Override
  public void startReceiving() {
    bindIfUnbound(0);
    want(READABLE, true);
  }

  @Override
  public void stopReceiving() {
    want(READABLE, false);
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    int length = data.remaining();
    if (length > scratch.send.capacity()) {
      throw new SystemException(ErrorCode.EMSGSIZE, "send");
    }
    scratch.send.put(0, data, data.position(), length);
    long address = target == null ? 0 : scratch.structAddress;
    int addressBytes = target == null ? 0 : putAddress(target, "send");
    long sent =
        SENDTO.call(
            poller.errno,
            fd,
            scratch.sendAddress,
            length,
            Sockets.MSG_DONTWAIT,
            address,
            addressBytes,
            0);
    return sent != Poller.EAGAIN && CFunction.check(sent, "send") == length;
  }

  @Override
  public void send(ByteBuffer data, @Nullable InetSocketAddress target) {
    outgoing = data;
    outgoingTarget = target;
    want(WRITABLE, true);
  }

  @Override
  public void setMembership(
      boolean member, InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    ByteBuffer request = scratch.zeroedStruct().putInt(0, interfaceIndex(via));
    int level = group instanceof Inet6Address ? Sockets.IPPROTO_IPV6 : Sockets.IPPROTO_IP;
    SocketAddresses.write(request, GROUP, new InetSocketAddress(group, 0), NO_FAMILY, "setsockopt");
    if (source == null) {
      setStruct(level, member ? MCAST_JOIN_GROUP : MCAST_LEAVE_GROUP, SOURCE);
    } else {
      SocketAddresses.write(
          request, SOURCE, new InetSocketAddress(source, 0), NO_FAMILY, "setsockopt");
      int operation = member ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP;
      setStruct(level, operation, SOURCE + SocketAddresses.STORAGE_BYTES);
    }
  }

  @Override
  public void setMulticastInterface(InetAddress via) {
    if (via instanceof Inet6Address) {
      setInt(Sockets.IPPROTO_IPV6, IPV6_MULTICAST_IF, interfaceIndex(via));
    } else {
      scratch.struct.put(0, via.getAddress());
      setStruct(Sockets.IPPROTO_IP, IP_MULTICAST_IF, Integer.BYTES);
    }
  }

  @Override
  void ready(int events) {
    Listener reports = requireNonNull(listener);
    if (wants(events & READABLE)) {
      receive(reports);
    }
    if (wants(events & WRITABLE)) {
      SystemException error = null;
      try {
        if (!trySend(requireNonNull(outgoing), outgoingTarget)) {
          return;
        }
      } catch (SystemException e) {
        error = e;
      }
      outgoing = null;
      want(WRITABLE, false);
      reports.sent(error);
    }
  }

  private void receive(Listener reports) {
    for (int i = 0; i < StreamEndpoint.READS_PER_POLL && wants(READABLE); i++) {
      scratch.length.putInt(0, SocketAddresses.STORAGE_BYTES);
      long count =
          RECVFROM.call(
              poller.errno,
              fd,
              scratch.receiveAddress,
              StreamEndpoint.READ_BYTES,
              Sockets.MSG_DONTWAIT,
              scratch.structAddress,
              scratch.lengthAddress,
              0);
      if (count < 0) {
        if (count != Poller.EAGAIN) {
          reports.receiveFailed(CFunction.failure(count, "recvmsg"));
        }
        return;
      }
      SocketAddress sender = SocketAddresses.read(scratch.struct, scratch.length.getInt(0));
      reports.received(scratch.lend(count), (InetSocketAddress) sender);
    }
  }

  private void bindIfUnbound(int port) {
    InetSocketAddress local = (InetSocketAddress) localAddress();
    if (local.getPort() == 0) {
      bind(new InetSocketAddress(local.getAddress(), port), Set.of());
    }
  }

  /** Zero leaves the choice to the kernel. */
  private static int interfaceIndex(@Nullable InetAddress via) {
    if (via instanceof Inet6Address scoped && scoped.getScopeId() != 0) {
      return scoped.getScopeId();
    } else if (via == null || via.isAnyLocalAddress()) {
      return 0;
    }
    try {
      NetworkInterface found = NetworkInterface.getByInetAddress(via);
      if (found == null) {
        throw new SystemException(ErrorCode.ENODEV, "setsockopt");
      }
      return found.getIndex();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
