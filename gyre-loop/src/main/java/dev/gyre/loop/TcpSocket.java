package dev.gyre.loop;

import dev.gyre.loop.spi.Endpoint;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A TCP connection. Use it only on the loop's thread. */
public final class TcpSocket extends StreamHandle {
  private final TcpSettings settings = new TcpSettings();

  TcpSocket(Loop loop, @Nullable StreamEndpoint endpoint) {
    super(loop);
    if (endpoint != null) {
      attach(endpoint);
    }
    open();
  }

  /** Makes a socket that is not yet connected. */
  public static TcpSocket create(EventLoop loop) {
    loop.core.owner.checkOpen("create");
    return new TcpSocket(loop.core, null);
  }

  /**
   * Takes over a TCP socket's descriptor.
   *
   * @throws SystemException if it is not open, or {@code ENOTSUP} on the NIO backend
   */
  public static TcpSocket open(EventLoop loop, int descriptor) {
    return new TcpSocket(loop.core, loop.core.adopting(descriptor).adoptStream(descriptor));
  }

  /**
   * Chooses the local address, before connecting.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  public TcpSocket bind(InetSocketAddress address, BindOption... options) {
    checkUsable("bind");
    socketFor(resolved(address)).bind(address, Set.copyOf(List.of(options)));
    return this;
  }

  /**
   * Connects. {@code done} runs in poll, or in the pending phase for a failure that is known at
   * once. Reading and writing may start before it does. A socket that failed must still be closed.
   *
   * @throws IllegalArgumentException if the address is an unresolved name
   */
  public TcpSocket connect(InetSocketAddress address, Callback<@Nullable Void> done) {
    connectTo(resolved(address), done);
    return this;
  }

  /** Whether to send small writes at once rather than gather them. Off at first. */
  public void setNoDelay(boolean on) {
    checkUsable("setNoDelay");
    settings.setNoDelay(endpoint(), on);
  }

  /**
   * Whether to probe a connection that has been silent for {@code idle}. Under a second leaves the
   * system's time as it is.
   *
   * @throws SystemException {@code EINVAL} if the system finds the time too long
   */
  public void setKeepAlive(boolean on, Duration idle) {
    checkUsable("setKeepAlive");
    settings.setKeepAlive(endpoint(), on, idle);
  }

  /**
   * As {@link #close(Runnable)}, but unsent data is dropped and the peer gets {@code ECONNRESET}.
   */
  public void reset(Runnable onClosed) {
    checkUsable("reset");
    if (endpoint() != null) {
      opened("setsockopt").set(Endpoint.Option.RESET_ON_CLOSE, 1);
    }
    close(onClosed);
  }

  /**
   * This side's address.
   *
   * @throws SystemException {@code EBADF} before binding or connecting, and after closing
   */
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  /**
   * The peer's address.
   *
   * @throws SystemException {@code ENOTCONN} or {@code EBADF} if there is no peer
   */
  public InetSocketAddress remoteAddress() {
    return internet(opened("getpeername").remoteAddress());
  }

  @Override
  StreamEndpoint socketFor(SocketAddress address) {
    boolean isNew = endpoint() == null;
    StreamEndpoint socket = super.socketFor(address);
    if (isNew) {
      settings.applyTo(socket);
    }
    return socket;
  }
}
