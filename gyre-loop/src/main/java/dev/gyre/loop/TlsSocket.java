package dev.gyre.loop;

import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A TLS connection over TCP, read and written like any stream. Use it only on the loop's thread.
 *
 * <p>A failure of TLS itself has the code {@code EPROTO}, and the JDK's exception as its cause.
 * {@link #tryWrite} never takes anything, because a record cannot be sent in part.
 */
public interface TlsSocket extends StreamHandle {

  /** Makes a client's socket that is not yet connected. */
  static TlsSocket create(EventLoop loop, TlsOptions options) {
    return Installed.MACHINERY.createTlsSocket(loop, options);
  }

  /**
   * Connects, and verifies the server's certificate and that it is for the address's {@linkplain
   * InetSocketAddress#getHostString host}: the name that was looked up, or else the number. {@code
   * done} runs in poll after the handshake, or in the pending phase for a failure that is known at
   * once. Reading and writing may start before it does, but nothing is sent to an unverified peer.
   * A socket that failed must still be closed.
   *
   * @throws IllegalArgumentException if the address is an unresolved name
   * @throws IllegalStateException if it was connected before
   */
  TlsSocket connect(InetSocketAddress address, Callback<@Nullable Void> done);

  /**
   * As the shorter form, but after {@code timeout} the socket is closed, and {@code done} gets
   * {@code ETIMEDOUT} in the close phase.
   */
  TlsSocket connect(InetSocketAddress address, Duration timeout, Callback<@Nullable Void> done);

  /**
   * The version, cipher and certificates, once the handshake is over.
   *
   * @throws SystemException {@code ENOTCONN} before {@link #connect}
   */
  SSLSession session();

  /** The protocol that ALPN chose, or null if it chose none. */
  @Nullable String applicationProtocol();

  /** The host name that the client asked for by SNI, or null if it named none. */
  @Nullable String serverName();

  /** Whether to send small writes at once rather than gather them. Off at first. */
  void setNoDelay(boolean on);

  /** As {@link TcpSocket#setKeepAlive}. */
  void setKeepAlive(boolean on, Duration idle);

  /**
   * This side's address.
   *
   * @throws SystemException {@code EBADF} after closing
   */
  InetSocketAddress localAddress();

  /**
   * The peer's address.
   *
   * @throws SystemException {@code ENOTCONN} or {@code EBADF} if there is no peer
   */
  InetSocketAddress remoteAddress();
}
