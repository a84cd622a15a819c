package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.StreamEndpoint;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A TLS connection over TCP, read and written like any stream. Use it only on the loop's thread.
 *
 * <p>A failure of TLS itself has the code {@code EPROTO}, and the JDK's exception as its cause.
 * {@link #tryWrite} never takes anything, because a record cannot be sent in part. With TLS 1.2,
 * unlike 1.3, a peer that shuts down also ends this side's writing.
 */
public final class TlsSocket extends StreamHandle {
  private final TlsOptions options;
  private final TcpSettings settings = new TcpSettings();
  private @Nullable SSLEngine engine;

  private TlsSocket(Loop loop, TlsOptions options) {
    super(loop);
    this.options = options;
    open();
  }

  /** Makes a client's socket that is not yet connected. */
  public static TlsSocket create(EventLoop loop, TlsOptions options) {
    loop.core.owner.checkOpen("create");
    return new TlsSocket(loop.core, requireNonNull(options, "options"));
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
  public TlsSocket connect(InetSocketAddress address, Callback<@Nullable Void> done) {
    checkUsable("connect");
    requireNonNull(done, "done");
    if (engine != null) {
      throw new IllegalStateException("A TlsSocket connects only once");
    }
    engine = options.clientEngine(resolved(address).getHostString(), address.getPort());
    connectTo(address, done);
    return this;
  }

  /** Wraps a connection that a server accepted. {@link #handshake} must follow. */
  static TlsSocket accepted(Loop loop, StreamEndpoint connection, TlsOptions options) {
    TlsSocket socket = new TlsSocket(loop, options);
    socket.engine = options.serverEngine();
    socket.attach(new TlsEndpoint(loop, connection, socket.engine));
    return socket;
  }

  /** To the stream, a server's handshake is its connecting; the address is not used. */
  void handshake(Callback<@Nullable Void> done) {
    connectTo(new InetSocketAddress(0), done);
  }

  /**
   * The version, cipher and certificates, once the handshake is over.
   *
   * @throws SystemException {@code ENOTCONN} before {@link #connect}
   */
  public SSLSession session() {
    return engine("session").getSession();
  }

  /** The protocol that ALPN chose, or null if it chose none. */
  public @Nullable String applicationProtocol() {
    String protocol = engine("applicationProtocol").getApplicationProtocol();
    return protocol == null || protocol.isEmpty() ? null : protocol;
  }

  /** The host name that the client asked for by SNI, or null if it named none. */
  public @Nullable String serverName() {
    return session() instanceof ExtendedSSLSession extended
        ? extended.getRequestedServerNames().stream()
            .map(name -> new SNIHostName(name.getEncoded()).getAsciiName())
            .findFirst()
            .orElse(null)
        : null;
  }

  /** Whether to send small writes at once rather than gather them. Off at first. */
  public void setNoDelay(boolean on) {
    checkUsable("setNoDelay");
    settings.setNoDelay(endpoint(), on);
  }

  /** As {@link TcpSocket#setKeepAlive}. */
  public void setKeepAlive(boolean on, Duration idle) {
    checkUsable("setKeepAlive");
    settings.setKeepAlive(endpoint(), on, idle);
  }

  /**
   * This side's address.
   *
   * @throws SystemException {@code EBADF} after closing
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
    if (endpoint() == null) {
      StreamEndpoint tcp = loop.backend.network().openStream(Network.familyOf(address));
      attach(new TlsEndpoint(loop, tcp, engine("connect")));
      settings.applyTo(tcp);
    }
    return connection("socket");
  }

  private SSLEngine engine(String method) {
    loop.owner.check(method);
    if (engine == null) {
      throw new SystemException(ErrorCode.ENOTCONN, method);
    }
    return engine;
  }
}
