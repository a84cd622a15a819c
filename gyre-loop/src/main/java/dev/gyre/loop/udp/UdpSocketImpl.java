package dev.gyre.loop.udp;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.UdpSocket;
import dev.gyre.loop.spi.CallbackQueue;
import dev.gyre.loop.spi.DatagramEndpoint;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.streams.IoHandleImpl;
import dev.gyre.loop.turn.Loop;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What is behind {@link UdpSocket}. */
public final class UdpSocketImpl extends IoHandleImpl implements UdpSocket {
  private final DatagramEndpoint endpoint;
  private final DatagramQueue sends;
  private @Nullable BiConsumer<ByteBuffer, InetSocketAddress> onMessage;

  private UdpSocketImpl(Loop loop, DatagramEndpoint endpoint) {
    super(loop);
    this.endpoint = endpoint;
    this.sends = new DatagramQueue(this, endpoint);
    endpoint.attach(new Reports());
    open();
  }

  public static UdpSocketImpl create(Loop loop, StandardProtocolFamily family) {
    if (family == StandardProtocolFamily.UNIX) {
      throw new IllegalArgumentException("A UDP socket is either INET or INET6");
    }
    return new UdpSocketImpl(loop, loop.network("create").openDatagram(family));
  }

  public static UdpSocketImpl open(Loop loop, int descriptor) {
    return new UdpSocketImpl(loop, loop.adopting(descriptor).adoptDatagram(descriptor));
  }

  @Override
  public UdpSocketImpl bind(InetSocketAddress address, BindOption... options) {
    usable("bind").bind(resolved(address), Set.copyOf(List.of(options)));
    return this;
  }

  @Override
  public void connect(InetSocketAddress peer) {
    usable("connect").connect(resolved(peer));
  }

  @Override
  public void disconnect() {
    usable("disconnect").disconnect();
  }

  @Override
  public void receive(BiConsumer<ByteBuffer, InetSocketAddress> onMessage) {
    this.onMessage = requireNonNull(onMessage, "onMessage");
    usable("receive").startReceiving();
    setActive(true);
  }

  @Override
  public void pause() {
    usable("pause").stopReceiving();
    setActive(false);
  }

  @Override
  public void send(
      ByteBuffer data, @Nullable InetSocketAddress target, Callback<@Nullable Void> done) {
    checkUsable("send");
    sends.add(
        requireNonNull(data, "data"),
        target == null ? null : resolved(target),
        requireNonNull(done, "done"));
  }

  @Override
  public boolean trySend(ByteBuffer data, @Nullable InetSocketAddress target) {
    checkUsable("trySend");
    return sends.trySend(data, target == null ? null : resolved(target));
  }

  @Override
  public int queuedSends() {
    return sends.count();
  }

  @Override
  public long queuedBytes() {
    return sends.waitingBytes();
  }

  @Override
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return internet(opened("getpeername").remoteAddress());
  }

  @Override
  public void setBroadcast(boolean on) {
    usable("setBroadcast").set(Endpoint.Option.BROADCAST, on ? 1 : 0);
  }

  @Override
  public void setTtl(int hops) {
    usable("setTtl").set(Endpoint.Option.TTL, checkHops(hops, 1));
  }

  @Override
  public void setMulticastTtl(int hops) {
    usable("setMulticastTtl").set(Endpoint.Option.MULTICAST_TTL, checkHops(hops, 0));
  }

  @Override
  public void setMulticastLoopback(boolean on) {
    usable("setMulticastLoopback").set(Endpoint.Option.MULTICAST_LOOPBACK, on ? 1 : 0);
  }

  @Override
  public void setMulticastInterface(InetAddress via) {
    usable("setMulticastInterface").setMulticastInterface(via);
  }

  @Override
  public void joinGroup(
      InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    usable("joinGroup").setMembership(/* member= */ true, group, via, source);
  }

  @Override
  public void leaveGroup(
      InetAddress group, @Nullable InetAddress via, @Nullable InetAddress source) {
    usable("leaveGroup").setMembership(/* member= */ false, group, via, source);
  }

  @Override
  public void setSendBufferSize(int bytes) {
    usable("setSendBufferSize").set(Endpoint.Option.SEND_BUFFER_BYTES, bytes);
  }

  @Override
  public void setReceiveBufferSize(int bytes) {
    usable("setReceiveBufferSize").set(Endpoint.Option.RECEIVE_BUFFER_BYTES, bytes);
  }

  @Override
  public int sendBufferSize() {
    return opened("getsockopt").get(Endpoint.Option.SEND_BUFFER_BYTES);
  }

  @Override
  public int receiveBufferSize() {
    return opened("getsockopt").get(Endpoint.Option.RECEIVE_BUFFER_BYTES);
  }

  @Override
  protected Endpoint endpoint() {
    return endpoint;
  }

  @Override
  protected void release() {
    endpoint.close();
  }

  @Override
  protected void cancelRequests() {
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
          CallbackQueue.IO,
          UdpSocketImpl.this,
          () -> requireNonNull(onMessage).accept(data, sender));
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
