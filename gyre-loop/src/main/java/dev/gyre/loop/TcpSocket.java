package dev.gyre.loop;

import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A TCP connection. Use it only on the loop's thread. */
public interface TcpSocket extends StreamHandle {

  /** Makes a socket that is not yet connected. */
  static TcpSocket create(EventLoop loop) {
    return Installed.MACHINERY.createTcpSocket(loop);
  }

  /**
   * Takes over a TCP socket's descriptor.
   *
   * @throws SystemException if it is not open, or {@code ENOTSUP} on the NIO backend
   */
  static TcpSocket open(EventLoop loop, int descriptor) {
    return Installed.MACHINERY.openTcpSocket(loop, descriptor);
  }

  /**
   * Chooses the local address, before connecting.
   *
   * @throws SystemException such as {@code EADDRINUSE}
   */
  TcpSocket bind(InetSocketAddress address, BindOption... options);

  /**
   * Connects. {@code done} runs in poll, or in the pending phase for a failure that is known at
   * once. Reading and writing may start before it does. A socket that failed must still be closed.
   *
   * @throws IllegalArgumentException if the address is an unresolved name
   */
  TcpSocket connect(InetSocketAddress address, Callback<@Nullable Void> done);

  /**
   * As the shorter form, but after {@code timeout} the socket is closed, and {@code done} gets
   * {@code ETIMEDOUT} in the close phase.
   */
  TcpSocket connect(InetSocketAddress address, Duration timeout, Callback<@Nullable Void> done);

  /** Whether to send small writes at once rather than gather them. Off at first. */
  void setNoDelay(boolean on);

  /**
   * Whether to probe a connection that has been silent for {@code idle}. It fails after ten
   * unanswered probes, a second apart. Under a second leaves all three as the system has them.
   *
   * @throws SystemException {@code EINVAL} if the system finds the time too long
   */
  void setKeepAlive(boolean on, Duration idle);

  /**
   * As {@link #close(Runnable)}, but unsent data is dropped and the peer gets {@code ECONNRESET}.
   */
  void reset(Runnable onClosed);

  /**
   * This side's address.
   *
   * @throws SystemException {@code EBADF} before binding or connecting, and after closing
   */
  InetSocketAddress localAddress();

  /**
   * The peer's address.
   *
   * @throws SystemException {@code ENOTCONN} or {@code EBADF} if there is no peer
   */
  InetSocketAddress remoteAddress();
}
