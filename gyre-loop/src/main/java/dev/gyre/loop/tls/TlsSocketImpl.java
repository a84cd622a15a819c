package dev.gyre.loop.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsSocket;
import dev.gyre.loop.spi.Network;
import dev.gyre.loop.spi.StreamEndpoint;
import dev.gyre.loop.streams.StreamHandleImpl;
import dev.gyre.loop.streams.TcpSettings;
import dev.gyre.loop.turn.Loop;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** What is behind {@link TlsSocket}. */
public final class TlsSocketImpl extends StreamHandleImpl implements TlsSocket {
  private final TlsOptions options;
  private final TcpSettings settings = new TcpSettings();
  private @Nullable SSLEngine engine;

  private TlsSocketImpl(Loop loop, TlsOptions options) {
    super(loop);
    this.options = options;
    open();
  }

  public static TlsSocketImpl create(Loop loop, TlsOptions options) {
    loop.owner.checkOpen("create");
    return new TlsSocketImpl(loop, requireNonNull(options, "options"));
  }

  @Override
  public TlsSocketImpl connect(InetSocketAddress address, Callback<@Nullable Void> done) {
    requireNonNull(done, "done");
    startEngine(address);
    connectTo(address, done);
    return this;
  }

  @Override
  public TlsSocketImpl connect(
      InetSocketAddress address, Duration timeout, Callback<@Nullable Void> done) {
    startEngine(address);
    connectTo(address, limited(timeout, done));
    return this;
  }

  private void startEngine(InetSocketAddress address) {
    checkUsable("connect");
    if (engine != null) {
      throw new IllegalStateException("A TlsSocket connects only once");
    }
    engine = TlsEngines.forClient(options, resolved(address).getHostString(), address.getPort());
  }

  /** Wraps a connection that a server accepted. {@link #handshake} must follow. */
  static TlsSocketImpl accepted(Loop loop, StreamEndpoint connection, TlsOptions options) {
    TlsSocketImpl socket = new TlsSocketImpl(loop, options);
    socket.engine = TlsEngines.forServer(options);
    socket.attach(new TlsEndpoint(loop, connection, socket.engine));
    return socket;
  }

  /** To the stream, a server's handshake is its connecting; the address is not used. */
  void handshake(Callback<@Nullable Void> done) {
    connectTo(new InetSocketAddress(0), done);
  }

  @Override
  public SSLSession session() {
    return engine("session").getSession();
  }

  @Override
  public @Nullable String applicationProtocol() {
    String protocol = engine("applicationProtocol").getApplicationProtocol();
    return protocol == null || protocol.isEmpty() ? null : protocol;
  }

  @Override
  public @Nullable String serverName() {
    return session() instanceof ExtendedSSLSession extended
        ? extended.getRequestedServerNames().stream()
            .map(name -> new SNIHostName(name.getEncoded()).getAsciiName())
            .findFirst()
            .orElse(null)
        : null;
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
  public InetSocketAddress localAddress() {
    return internet(opened("getsockname").localAddress());
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return internet(opened("getpeername").remoteAddress());
  }

  @Override
  protected StreamEndpoint socketFor(SocketAddress address) {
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
