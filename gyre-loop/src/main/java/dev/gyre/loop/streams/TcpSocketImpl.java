package dev.gyre.loop.streams;

import dev.gyre.loop.BindOption;
import dev.gyre.loop.Callback;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.turn.Loop;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is behind {@link TcpSocket}. */
public final class TcpSocketImpl extends StreamHandleImpl implements TcpSocket {
  private final TcpSettings settings = new TcpSettings();

  TcpSocketImpl(Loop loop, @Nullable StreamEndpoint endpoint) {
    super(loop);
    if (endpoint != null) {
      attach(endpoint);
    }
    open();
  }

  public static TcpSocketImpl create(Loop loop) {
    loop.owner.checkOpen("create");
    return new TcpSocketImpl(loop, null);
  }

  public static TcpSocketImpl open(Loop loop, int descriptor) {
    return new TcpSocketImpl(loop, loop.adopting(descriptor).adoptStream(descriptor));
  }

  @Override
  public TcpSocketImpl bind(InetSocketAddress address, BindOption... options) {
    checkUsable("bind");
    socketFor(resolved(address)).bind(address, Set.copyOf(List.of(options)));
    return this;
  }

  @Override
  public TcpSocketImpl connect(InetSocketAddress address, Callback<@Nullable Void> done) {
    connectTo(resolved(address), done);
    return this;
  }

  @Override
  public TcpSocketImpl connect(
      InetSocketAddress address, Duration timeout, Callback<@Nullable Void> done) {
    checkUsable("connect");
    return connect(resolved(address), limited(timeout, done));
  }

  @Override
  public void setNoDelay(boolean on) {
    checkUsable("setNoDelay");
    settings.setNoDelay(endpoint(), on);
  }

  @Override
  public void setKeepAlive(boolean on, Duration idle) {
    checkUsable("setKeepAlive");
    settings.setKeepAlive(endpoint(), on, idle);
  }

  @Override
  public void reset(Runnable onClosed) {
    checkUsable("reset");
    if (endpoint() != null) {
      opened("setsockopt").set(Endpoint.Option.RESET_ON_CLOSE, 1);
    }
    close(onClosed);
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
  protected StreamEndpoint socketFor(SocketAddress address) {
    boolean isNew = endpoint() == null;
    StreamEndpoint socket = super.socketFor(address);
    if (isNew) {
      settings.applyTo(socket);
    }
    return socket;
  }
}
