package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.Endpoint;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket. Call every method on the loop's thread. What fails at once is thrown as a {@link
 * SystemException}, except that a send's failure goes to its callback. A socket that has not been
 * bound takes any free port when it first sends or receives.
 */
public final class UdpSocket extends IoHandle {
  private final DatagramEndpoint endpoint;
  private final DatagramQueue sends;
  private @Nullable BiConsumer<ByteBuffer, InetSocketAddress> onMessage;

  private UdpSocket(Loop loop, DatagramEndpoint endpoint) {
    super(loop);
    this.endpoint = endpoint;
    this.sends = new DatagramQueue(this, endpoint);
    endpoint.attach(new Reports());
    open();
  }

  /** Makes a socket for {@code INET} or {@code INET6}. */
  public static UdpSocket create(EventLoop loop, StandardProtocolFamily family) {
    if (family == StandardProtocolFamily.UNIX) {
      throw new IllegalArgumentException("A UDP socket is either INET or INET6");
    }
    return new UdpSocket(loop.core, loop.core.network("create").openDatagram(family));
  }

  /** Takes over a UDP socket's descriptor. The NIO backend refuses with {@code ENOTSUP}. */
  public static UdpSocket open(EventLoop loop, int descriptor) {
    return new UdpSocket(loop.core, loop.core.adopting(descriptor).adoptDatagram(descriptor));
  }

  /** Chooses the local address; port 0 is any free port. */
  public UdpSocket bind(InetSocketAddress address, BindOption... options) {
    usable("bind").bind(resolved(address), Set.copyOf(List.of(options)));
    return this;
  }

  /** Exchanges datagrams with this peer only. It takes effect at once. */
  public void connect(InetSocketAddress peer) {
    usable("connect").connect(resolved(peer));
  }

  /** Undoes {@link #connect}. */
  public void disconnect() {
    usable("disconnect").disconnect();
  }

  /**
   * Starts receiving. {@code onMessage} runs in poll, with the sender and a buffer that is lent
   * only until it returns. A failure goes to {@link #onError}, and receiving goes on.
   */
  public void receive(BiConsumer<ByteBuffer, InetSocketAddress> onMessage) {
    this.onMessage = requireNonNull(onMessage, "onMessage");
    usable("receive").startReceiving();
    setActive(true);
  }

  /** Stops receiving until {@link #receive} is called again. */
  public void pause() {
    usable("pause").stopReceiving();
    setActive(false);
  }

  /**
   * Sends the remaining bytes as one datagram, to the connected peer if {@code target} is null.
   * Leave the buffer alone until {@code done} runs, in the pending phase; its position is not
   * changed. Closing first gives {@code ECANCELED}.
   */
  public void send(
      ByteBuffer data, @Nullable InetSocketAddress target, Callback<@Nullable Void> done) {
    checkUsable("send");
    sends.add(
        requireNonNull(data, "data"),
        target == null ? null : resolved(target),
        requireNonNull(done, "done"));
  }

  /** Sends a datagram only if it can go right now, and says whether it did. */
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    checkUsable("trySend");
    return sends.trySend(data, target == null ? null : resolved(target));
  }

  /** How many sends have not been called back. */
  public int queuedSends() {
    return sends.count();
  }

  /** How many bytes the system has yet to take. */
  public long queuedBytes() {
    return sends.waitingBytes();
  }

  /** This side's address. */
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  /** The connected peer's address; {@code ENOTCONN} if there is none. */
  public InetSocketAddress remoteAddress() {
    return internet(opened("getpeername").remoteAddress());
  }

  /** Whether datagrams may be sent to a broadcast address. */
  public void setBroadcast(boolean on) {
    usable("setBroadcast").set(Endpoint.Option.BROADCAST, on ? 1 : 0);
  }

  /** How many hops a datagram may make, from 1 to 255. NIO refuses with {@code ENOTSUP}. */
  public void setTtl(int hops) {
    usable("setTtl").set(Endpoint.Option.TTL, checkHops(hops, 1));
  }

  /** How many hops a multicast datagram may make, from 0 to 255. */
  public void setMulticastTtl(int hops) {
    usable("setMulticastTtl").set(Endpoint.Option.MULTICAST_TTL, checkHops(hops, 0));
  }

  /** Whether this machine also receives the multicast datagrams that this socket sends. */
  public void setMulticastLoopback(boolean on) {
    usable("setMulticastLoopback").set(Endpoint.Option.MULTICAST_LOOPBACK, on ? 1 : 0);
  }

  /** Sends multicast through the interface with this IPv4 address, or this IPv6 scope. */
  public void setMulticastInterface(InetAddress via) {
    usable("setMulticastInterface").setMulticastInterface(via);
  }

  /**
   * Joins a multicast group.
   *
   * @param via names an interface as in {@link #setMulticastInterface}; null lets the system choose
   * @param source the only sender to hear, or null for all
   */
  public void joinGroup(
      InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    usable("joinGroup").setMembership(/* member= */ true, group, via, source);
  }

  /** Undoes the {@link #joinGroup} that had the same arguments. */
  public void leaveGroup(
      InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    usable("leaveGroup").setMembership(/* member= */ false, group, via, source);
  }

  /** Asks for a size of the kernel's send buffer. Linux doubles it. */
  public void setSendBufferSize(int bytes) {
    usable("setSendBufferSize").set(Endpoint.Option.SEND_BUFFER_BYTES, bytes);
  }

  /** Asks for a size of the kernel's receive buffer. Linux doubles it. */
  public void setReceiveBufferSize(int bytes) {
    usable("setReceiveBufferSize").set(Endpoint.Option.RECEIVE_BUFFER_BYTES, bytes);
  }

  /** The size of the kernel's send buffer. */
  public int sendBufferSize() {
    return opened("getsockopt").get(Endpoint.Option.SEND_BUFFER_BYTES);
  }

  /** The size of the kernel's receive buffer. */
  public int receiveBufferSize() {
    return opened("getsockopt").get(Endpoint.Option.RECEIVE_BUFFER_BYTES);
  }

  @Override
  Endpoint endpoint() {
    return endpoint;
  }

  @Override
  void release() {
    endpoint.close();
  }

  @Override
  void cancelRequests() {
    sends.cancel();
  }

  private DatagramEndpoint usable(String method) {
    checkUsable(method);
    return endpoint;
  }

  private static int checkHops(int hops, int least) {
    if (hops < least || hops > 255) {
      throw new SystemException(ErrorCode.EINVAL, "setsockopt");
    }
    return hops;
  }

  private final class Reports implements DatagramEndpoint.Listener {
    @Override
    public void received(ByteBuffer data, InetSocketAddress sender) {
      loop.dispatcher.dispatch(
          CallbackQueue.IO, UdpSocket.this, () -> requireNonNull(onMessage).accept(data, sender));
    }

    @Override
    public void receiveFailed(SystemException error) {
      reportError(error);
    }

    @Override
    public void sent(@Nullable SystemException error) {
      sends.sent(error);
    }
  }
}
