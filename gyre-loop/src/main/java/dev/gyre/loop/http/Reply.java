package dev.gyre.loop.http;

import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Puts a server's reply into bytes, and holds the program to the framing that it announced. */
final class Reply {
  private static final int HEAD_METHOD = MessageParser.METHODS.indexOf("HEAD");
  private static final long UNKNOWN = -1;

  private final ServerConnection connection;
  private final Head request;
  private final List<String> fields = new ArrayList<>();
  private int status = 200;
  private long length = UNKNOWN;
  private long written;
  private boolean hasType;
  private boolean hasDate;
  private boolean isChunked;
  boolean isLast;
  boolean hasStarted;
  boolean hasEnded;

  Reply(ServerConnection connection, Head request) {
    this.connection = connection;
    this.request = request;
    isLast = !request.keepAlive();
  }

  void setStatus(int given) {
    checkNotStarted();
    StatusLines.of(given);
    status = given;
  }

  void addHeader(String name, String value) {
    checkNotStarted();
    HttpHeaders.checkOutgoing(name, value);
    hasType |= name.equalsIgnoreCase("Content-Type");
    hasDate |= name.equalsIgnoreCase("Date");
    if (HttpHeaders.asksToClose(name, value)) {
      isLast = true;
    } else {
      fields.add(name);
      fields.add(value);
    }
  }

  void defaultToPlainText() {
    if (!hasType) {
      addHeader("Content-Type", "text/plain; charset=utf-8");
    }
  }

  void setLength(long bytes) {
    checkNotStarted();
    if (bytes < 0) {
      throw new IllegalArgumentException("A length cannot be negative: " + bytes);
    }
    length = bytes;
  }

  void write(ByteBuffer data) {
    checkNotEnded();
    int size = data.remaining();
    if (size > 0 && statusForbidsBody()) {
      throw new IllegalStateException("A reply with the status " + status + " has no body");
    } else if (length != UNKNOWN && size > length - written) {
      throw new IllegalStateException("The body is longer than the " + length + " bytes announced");
    }
    start();
    written += size;
    if (size == 0 || !carriesBody()) {
      return;
    } else if (isChunked) {
      connection.output().text(Integer.toHexString(size)).text("\r\n").bytes(data).text("\r\n");
    } else {
      connection.output().bytes(data);
    }
  }

  void end() {
    checkNotEnded();
    if (!hasStarted && length == UNKNOWN) {
      length = 0;
    }
    if (written < length && carriesBody()) {
      throw new IllegalStateException(
          "The body has " + written + " of the " + length + " bytes announced");
    }
    start();
    hasEnded = true;
    if (isChunked && carriesBody()) {
      connection.output().text("0\r\n\r\n");
    }
  }

  private void start() {
    if (hasStarted) {
      return;
    }
    hasStarted = true;
    if (connection.hasStopped()) {
      return;
    }
    Output output = connection.output().text(StatusLines.of(status)).fields(fields);
    if (!hasDate) {
      output.bytes(connection.server.dateLine());
    }
    if (!statusForbidsBody()) {
      announceFraming(output);
    }
    isLast |= connection.mustEndAfterReply();
    output.text(isLast ? "Connection: close\r\n\r\n" : keepAliveLines());
  }

  private String keepAliveLines() {
    String lines = connection.server.keepAliveLine;
    return request.minor() == 0 ? "Connection: keep-alive\r\n" + lines : lines;
  }

  private void announceFraming(Output output) {
    if (length != UNKNOWN) {
      output.text("Content-Length: ").text(Long.toString(length)).text("\r\n");
    } else if (request.minor() == 0) {
      isLast = true;
    } else {
      isChunked = true;
      output.text("Transfer-Encoding: chunked\r\n");
    }
  }

  private boolean statusForbidsBody() {
    return status == 204 || status == 304;
  }

  private boolean carriesBody() {
    return request.code() != HEAD_METHOD && !statusForbidsBody() && !connection.hasStopped();
  }

  private void checkNotStarted() {
    checkNotEnded();
    if (hasStarted) {
      throw new IllegalStateException("The reply's head has been sent");
    }
  }

  private void checkNotEnded() {
    connection.checkThread();
    if (hasEnded) {
      throw new IllegalStateException("The reply has ended");
    }
  }
}
