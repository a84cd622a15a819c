package dev.gyre.loop.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.TcpSocket;
import dev.gyre.loop.TlsOptions;
import dev.gyre.loop.TlsSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 client, which keeps connections for later requests. Use it only on its loop's thread.
 *
 * <pre>{@code
 * HttpClient.create(loop)
 *     .request("GET", URI.create("https://example.com/"))
 *     .sendForText((error, reply) -> System.out.println(error == null ? reply.body() : error));
 * }</pre>
 *
 * <p>Idle connections do not keep the loop alive. It follows no redirect, decodes no content coding
 * and uses no proxy.
 */
public final class HttpClient implements AutoCloseable {
  final EventLoop loop;
  final HttpLimits limits;
  final Output output = new Output();
  private final @Nullable TlsOptions tls;
  private final Map<Origin, ArrayDeque<ClientConnection>> idle = new HashMap<>();
  private boolean closed;

  private HttpClient(EventLoop loop, HttpLimits limits, @Nullable TlsOptions tls) {
    this.loop = requireNonNull(loop, "loop");
    this.limits = requireNonNull(limits, "limits");
    this.tls = tls;
  }

  /** Makes a client with the default limits, which trusts the authorities that the JDK does. */
  public static HttpClient create(EventLoop loop) {
    return create(loop, HttpLimits.DEFAULT);
  }

  /** As the shorter form, with other limits. */
  public static HttpClient create(EventLoop loop, HttpLimits limits) {
    return new HttpClient(loop, limits, null);
  }

  /** As the shorter form, with the settings for {@code https}. */
  public static HttpClient create(EventLoop loop, HttpLimits limits, TlsOptions tls) {
    return new HttpClient(loop, limits, requireNonNull(tls, "tls"));
  }

  /**
   * Starts making a request.
   *
   * @throws IllegalArgumentException unless the URI is {@code http} or {@code https}
   */
  public HttpCall request(String method, URI uri) {
    if (closed) {
      throw new IllegalStateException("request() was called on a closed client");
    }
    return new HttpCall(this, method, uri);
  }

  /** Closes the idle connections, and each of the others once its reply has come. */
  @Override
  public void close() {
    closed = true;
    idle.values().forEach(waiting -> waiting.forEach(connection -> connection.socket.close()));
  }

  void start(HttpCall call) {
    ArrayDeque<ClientConnection> waiting = idle.getOrDefault(call.origin, new ArrayDeque<>());
    for (ClientConnection last = waiting.pollLast(); last != null; last = waiting.pollLast()) {
      if (!last.hasStopped()) {
        last.send(call);
        return;
      }
    }
    connect(call);
  }

  void connect(HttpCall call) {
    call.origin.findAddresses(
        loop,
        (error, addresses) -> {
          if (error == null) {
            connect(call, requireNonNull(addresses));
          } else {
            call.fail(error);
          }
        });
  }

  private void connect(HttpCall call, List<InetAddress> addresses) {
    if (call.isOver()) {
      return;
    }
    InetSocketAddress address = new InetSocketAddress(addresses.get(0), call.origin.port());
    StreamHandle socket =
        call.origin.secure()
            ? TlsSocket.create(loop, tls == null ? TlsOptions.defaults() : tls)
            : TcpSocket.create(loop);
    Callback<@Nullable Void> connected =
        (error, nothing) -> {
          if (error == null) {
            ClientConnection connection = new ClientConnection(this, call.origin, socket);
            connection.start();
            connection.send(call);
            return;
          }
          socket.close();
          boolean isFinal = error.code() == ErrorCode.ECANCELED || error.code() == ErrorCode.EPROTO;
          if (addresses.size() > 1 && !isFinal) {
            connect(call, addresses.subList(1, addresses.size()));
          } else {
            call.fail(error);
          }
        };
    call.socket = socket;
    if (socket instanceof TlsSocket secure) {
      secure.setNoDelay(true);
      secure.connect(address, limits.connectTime(), connected);
    } else if (socket instanceof TcpSocket plain) {
      plain.setNoDelay(true);
      plain.connect(address, limits.connectTime(), connected);
    }
  }

  /** Returns false if the client wants no more connections. */
  boolean keep(Origin origin, ClientConnection connection) {
    return !closed && idle.computeIfAbsent(origin, absent -> new ArrayDeque<>()).add(connection);
  }

  void forget(Origin origin, ClientConnection connection) {
    ArrayDeque<ClientConnection> waiting = idle.get(origin);
    if (waiting != null) {
      waiting.remove(connection);
      if (waiting.isEmpty()) {
        idle.remove(origin);
      }
    }
  }
}
