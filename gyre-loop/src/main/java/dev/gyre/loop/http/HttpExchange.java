package dev.gyre.loop.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request, and the reply that it is owed. Use it only on the loop's thread.
 *
 * <p>Set the status and headers, and then either {@link #send} the body whole, or {@link #write} it
 * in pieces and {@link #end}. What is sent after the client has gone is dropped.
 */
public final class HttpExchange {
  private final ServerConnection connection;
  private final Head head;
  private final HttpHeaders headers;
  private final HttpBody body;
  final Reply reply;
  @Nullable Runnable onDrain;
  @Nullable Runnable onAbort;

  HttpExchange(ServerConnection connection, Head head, HttpHeaders headers, HttpBody body) {
    this.connection = connection;
    this.head = head;
    this.headers = headers;
    this.body = body;
    reply = new Reply(connection, head);
  }

  /** The loop that serves this request. */
  public EventLoop loop() {
    return connection.loop;
  }

  /** Such as {@code "GET"}. */
  public String method() {
    return MessageParser.METHODS.get(head.code());
  }

  /** As the client wrote it, such as {@code "/a%20b?c=d"}. Nothing is decoded. */
  public String target() {
    return head.text();
  }

  /** The target, up to its query. */
  public String path() {
    int query = head.text().indexOf('?');
    return query < 0 ? head.text() : head.text().substring(0, query);
  }

  /** The request's headers. */
  public HttpHeaders headers() {
    return headers;
  }

  /** The connection, for its addresses or its TLS session. Closing it aborts the exchange. */
  public StreamHandle socket() {
    return connection.socket;
  }

  /**
   * The request's body, to be streamed. Unless it is being read, it is dropped when the reply ends.
   */
  public HttpBody body() {
    return body;
  }

  /**
   * Gives {@code onBody} the request's whole body. It is not called if the client goes first, or if
   * the body is over {@link HttpLimits#bodyBytes}, which is answered with 413.
   */
  public void readBody(Consumer<byte[]> onBody) {
    requireNonNull(onBody, "onBody");
    body.readAll(
        connection.server.limits.bodyBytes(),
        (error, bytes) -> {
          if (error == null) {
            onBody.accept(requireNonNull(bytes));
          } else {
            connection.giveUp(413);
          }
        });
  }

  /** Sets the reply's status, from 200 to 599. It is 200 at first. */
  public HttpExchange status(int status) {
    reply.setStatus(status);
    return this;
  }

  /**
   * Adds a header to the reply.
   *
   * @throws IllegalArgumentException for a line break or another character that HTTP forbids, and
   *     for {@code Content-Length} and {@code Transfer-Encoding}, which follow from the body
   */
  public HttpExchange header(String name, String value) {
    reply.addHeader(name, value);
    return this;
  }

  /** Announces the size of a body that is to be written in pieces. Otherwise it goes in chunks. */
  public HttpExchange length(long bytes) {
    reply.setLength(bytes);
    return this;
  }

  /** Sends the reply with this body in UTF-8, as {@code text/plain} unless a type has been set. */
  public void send(String text) {
    reply.defaultToPlainText();
    send(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  /** Sends the reply with this body. The buffer is yours again on return, as it was. */
  public void send(ByteBuffer data) {
    reply.setLength(data.remaining());
    reply.write(data);
    end();
  }

  /**
   * Sends a piece of the body, after the head if that has yet to go. The buffer is yours again on
   * return, as it was.
   *
   * @return false if the client is behind or gone: wait for {@link #onDrain} or {@link #onAbort}
   */
  public boolean write(ByteBuffer data) {
    reply.write(data);
    connection.flushSoon();
    return !connection.congested && !connection.hasStopped();
  }

  /**
   * Ends the reply.
   *
   * @throws IllegalStateException if it has ended, or its body is shorter than its {@link #length}
   */
  public void end() {
    reply.end();
    connection.replyEnded();
  }

  /** Runs {@code callback}, in poll, when the client has caught up after a write returned false. */
  public void onDrain(Runnable callback) {
    onDrain = requireNonNull(callback, "callback");
  }

  /** Runs {@code callback}, in the close phase, if the connection is lost before the reply ends. */
  public void onAbort(Runnable callback) {
    onAbort = requireNonNull(callback, "callback");
  }
}
