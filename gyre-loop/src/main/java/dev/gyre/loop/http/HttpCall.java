package dev.gyre.loop.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Callback;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One request of a client's. Use it only on the loop's thread.
 *
 * <p>Its callback gets a reply of any status, or else a failure: such as {@code ECONNREFUSED},
 * {@code ETIMEDOUT}, {@code ECONNRESET} for a reply that was cut short, or {@code EPROTO} for one
 * that is not HTTP. A request that is safe to repeat is sent once more if a kept connection turns
 * out to be closed.
 */
public final class HttpCall {
  private static final Set<String> IDEMPOTENT = Set.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE");
  private static final Set<String> WITH_BODY = Set.of("POST", "PUT", "PATCH");

  final Origin origin;
  final String method;
  private final HttpClient client;
  private final URI uri;
  private final List<String> fields = new ArrayList<>();
  private @Nullable ByteBuffer body;
  private @Nullable Callback<HttpReply<HttpBody>> done;
  private boolean hasHost;
  private boolean wasSent;
  boolean asksToClose;

  /** The one that it is using now. */
  @Nullable StreamHandle socket;

  HttpCall(HttpClient client, String method, URI uri) {
    HttpHeaders.checkToken("A method", method);
    this.client = client;
    this.method = method;
    this.uri = URI.create(uri.toASCIIString());
    origin = Origin.of(this.uri);
  }

  /** Adds a header, under the rules of {@link HttpExchange#header}. */
  public HttpCall header(String name, String value) {
    checkNotSent();
    HttpHeaders.checkOutgoing(name, value);
    hasHost |= name.equalsIgnoreCase("Host");
    asksToClose |= HttpHeaders.asksToClose(name, value);
    fields.add(name);
    fields.add(value);
    return this;
  }

  /** Sets the body to a copy of the remaining bytes. */
  public HttpCall body(ByteBuffer data) {
    checkNotSent();
    body = Connection.copy(data.duplicate());
    return this;
  }

  /** Sets the body, in UTF-8. */
  public HttpCall body(String text) {
    return body(UTF_8.encode(text));
  }

  /**
   * Sends it, and reads the whole reply. Over {@link HttpLimits#bodyBytes} that is {@code
   * EMSGSIZE}.
   */
  public HttpCall send(Callback<HttpReply<byte[]>> done) {
    return sendFor(bytes -> bytes, done);
  }

  /** As {@link #send}, and reads the reply's body as UTF-8. */
  public HttpCall sendForText(Callback<HttpReply<String>> done) {
    return sendFor(bytes -> new String(bytes, UTF_8), done);
  }

  /** Sends it, and calls back with the reply's head. Then read its body, or {@link #cancel}. */
  public HttpCall stream(Callback<HttpReply<HttpBody>> done) {
    checkNotSent();
    wasSent = true;
    this.done = requireNonNull(done, "done");
    client.start(this);
    return this;
  }

  /**
   * Gives up. Whichever callback is still waiting gets {@code ECANCELED}, in a later phase or tick.
   */
  public void cancel() {
    if (socket != null) {
      socket.close();
    } else {
      client.loop.nextTick(() -> fail(new SystemException(ErrorCode.ECANCELED, "request")));
    }
  }

  private <B> HttpCall sendFor(Function<byte[], B> convert, Callback<HttpReply<B>> done) {
    requireNonNull(done, "done");
    return stream(
        (error, reply) -> {
          if (reply == null) {
            done.done(error, null);
            return;
          }
          reply
              .body()
              .readAll(
                  client.limits.bodyBytes(),
                  (failure, bytes) -> {
                    if (bytes == null) {
                      cancel();
                      done.done(failure, null);
                    } else {
                      done.done(
                          null,
                          new HttpReply<>(reply.status(), reply.headers(), convert.apply(bytes)));
                    }
                  });
        });
  }

  void writeTo(Output output) {
    String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    output.text(method).text(" ").text(path).text(query).text(" HTTP/1.1\r\n");
    if (!hasHost) {
      output.fields(List.of("Host", uri.getRawAuthority()));
    }
    if (body != null || WITH_BODY.contains(method)) {
      output.fields(List.of("Content-Length", String.valueOf(body == null ? 0 : body.remaining())));
    }
    output.fields(fields).text("\r\n");
    if (body != null) {
      output.bytes(body);
    }
  }

  boolean isSafeToRepeat() {
    return IDEMPOTENT.contains(method);
  }

  boolean isOver() {
    return done == null;
  }

  void fail(SystemException error) {
    finish(error, null);
  }

  void finish(@Nullable SystemException error, @Nullable HttpReply<HttpBody> reply) {
    Callback<HttpReply<HttpBody>> waiting = done;
    done = null;
    if (waiting != null) {
      waiting.done(error, reply);
    }
  }

  private void checkNotSent() {
    if (!client.loop.isLoopThread()) {
      throw new IllegalStateException("A request belongs to its loop's thread");
    } else if (wasSent) {
      throw new IllegalStateException("The request has been sent");
    }
  }
}
