package dev.gyre.loop.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopGroup;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.StreamServer;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.TcpServer;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.Timeout;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsServer;
import dev.gyre.loop.TlsSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 server. Use it only on its loop's thread.
 *
 * <pre>{@code
 * HttpServer.create(loop, exchange -> exchange.send("Hello")).listen(new InetSocketAddress(8080));
 * }</pre>
 *
 * <p>The handler runs as soon as a request's head has come, and may reply then or later. If it or
 * one of its exchange's callbacks throws, the client gets 500, or a reply that is cut short, and
 * the error goes to the loop as any uncaught one.
 */
public final class HttpServer {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("'Date: 'EEE, dd MMM yyyy HH:mm:ss' GMT\r\n'", Locale.US)
          .withZone(ZoneOffset.UTC);

  final EventLoop loop;
  final HttpLimits limits;
  final Consumer<HttpExchange> handler;
  final Output output = new Output();
  final String keepAliveLine;
  private final List<StreamServer> listeners = new ArrayList<>();
  private final Set<ServerConnection> connections = new LinkedHashSet<>();
  private final List<Runnable> onDrained = new ArrayList<>();
  private boolean closing;

  /** Counts while there are connections, so that a request reads no clock and starts no timer. */
  private long second;

  private @Nullable Timeout ticker;
  private @Nullable ByteBuffer dateLine;

  private HttpServer(EventLoop loop, HttpLimits limits, Consumer<HttpExchange> handler) {
    this.loop = requireNonNull(loop, "loop");
    this.limits = limits;
    this.handler = requireNonNull(handler, "handler");
    keepAliveLine = "Keep-Alive: timeout=" + limits.keepAliveTime().toSeconds() + "\r\n\r\n";
  }

  /** Makes a server with the default limits, which is not yet listening. */
  public static HttpServer create(EventLoop loop, Consumer<HttpExchange> handler) {
    return create(loop, HttpLimits.DEFAULT, handler);
  }

  /** As the shorter form, with other limits. Those of time are checked once a second. */
  public static HttpServer create(
      EventLoop loop, HttpLimits limits, Consumer<HttpExchange> handler) {
    return new HttpServer(loop, limits, handler);
  }

  /**
   * Serves on every loop of a group, so the handler runs on several threads at once. When the group
   * stops accepting, each loop's server is {@linkplain #close() closed}.
   *
   * @return the address, with its actual port
   */
  public static InetSocketAddress listen(
      LoopGroup group,
      InetSocketAddress address,
      HttpLimits limits,
      Consumer<HttpExchange> handler) {
    Map<EventLoop, HttpServer> servers = new HashMap<>();
    group.loops().forEach(loop -> servers.put(loop, create(loop, limits, handler)));
    group.onStopAccepting(loop -> requireNonNull(servers.get(loop)).close());
    return group.listen(address, (loop, socket) -> requireNonNull(servers.get(loop)).serve(socket));
  }

  /**
   * Starts listening, on any free port if the address has port 0.
   *
   * @return the address, with its actual port
   * @throws SystemException such as {@code EADDRINUSE}
   */
  public InetSocketAddress listen(InetSocketAddress address) {
    checkOpen();
    TcpServer listener = TcpServer.listen(loop, address, this::serve);
    listeners.add(listener);
    return listener.localAddress();
  }

  /** As the shorter form, for HTTPS. */
  public InetSocketAddress listen(InetSocketAddress address, TlsOptions tls) {
    checkOpen();
    TlsServer listener = TlsServer.listen(loop, address, tls, this::serve);
    listeners.add(listener);
    return listener.localAddress();
  }

  /** Takes over a connection of this loop that was accepted elsewhere, as on a Unix socket. */
  public void serve(StreamHandle socket) {
    if (socket instanceof TcpSocket tcp) {
      tcp.setNoDelay(true);
    } else if (socket instanceof TlsSocket tls) {
      tls.setNoDelay(true);
    }
    if (ticker == null) {
      ticker = loop.setInterval(Duration.ofSeconds(1), this::tick);
      ticker.unref();
      dateLine = null;
    }
    ServerConnection connection = new ServerConnection(this, socket);
    connections.add(connection);
    connection.start();
    if (closing) {
      connection.endIfIdle();
    }
  }

  /** Stops listening, ends idle connections, and ends each of the others after its reply. */
  public void close() {
    if (!loop.isLoopThread()) {
      throw new IllegalStateException("close() was called outside the server's loop");
    }
    closing = true;
    listeners.forEach(StreamServer::close);
    connections.forEach(ServerConnection::endIfIdle);
  }

  /** As the shorter form, and runs {@code done} in a tick once no connection is left. */
  public void close(Runnable done) {
    close();
    onDrained.add(requireNonNull(done, "done"));
    finishIfEmpty();
  }

  /** Closes every connection now, as when a graceful {@link #close()} has taken too long. */
  public void abortConnections() {
    connections.forEach(connection -> connection.socket.close());
  }

  boolean isClosing() {
    return closing;
  }

  /** The first second by which that much time has surely passed. */
  long secondAfter(Duration time) {
    return second
        + Math.min(time.toSeconds(), Integer.MAX_VALUE)
        + (time.toNanosPart() > 0 ? 2 : 1);
  }

  ByteBuffer dateLine() {
    if (dateLine == null) {
      dateLine = ISO_8859_1.encode(DATE.format(loop.clock().instant()));
    }
    return dateLine;
  }

  void forget(ServerConnection connection) {
    connections.remove(connection);
    finishIfEmpty();
  }

  private void finishIfEmpty() {
    if (connections.isEmpty()) {
      if (ticker != null) {
        ticker.cancel();
        ticker = null;
      }
      onDrained.forEach(loop::nextTick);
      onDrained.clear();
    }
  }

  private void tick() {
    second++;
    dateLine = null;
    connections.forEach(connection -> connection.checkDeadlines(second));
  }

  private void checkOpen() {
    if (closing) {
      throw new IllegalStateException("listen() was called on a closed server");
    }
  }
}
