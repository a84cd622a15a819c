package dev.gyre.loop.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.http.parser.MalformedMessage;
import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client's connection to one origin, which carries one request at a time. */
final class ClientConnection extends Connection {
  private static final Set<ErrorCode> SIGNS_OF_STALENESS =
      Set.of(ErrorCode.ECONNRESET, ErrorCode.EPIPE);

  private final HttpClient client;
  private final Origin origin;
  private @Nullable HttpCall call;
  private boolean mayBeStale;
  private boolean isInterim;
  private boolean keepsAlive;

  ClientConnection(HttpClient client, Origin origin, StreamHandle socket) {
    super(
        client.loop,
        socket,
        new MessageParser(/* request= */ false, /* lenient= */ false, client.limits.headBytes()),
        client.output);
    this.client = client;
    this.origin = origin;
  }

  void send(HttpCall next) {
    call = next;
    next.socket = socket;
    socket.ref();
    socket.setIdleTimeout(
        client.limits.silenceTime(), () -> fail(new SystemException(ErrorCode.ETIMEDOUT, "read")));
    next.writeTo(output());
    flushSoon();
  }

  @Override
  boolean wantsMessage() {
    return true;
  }

  @Override
  void messageBegan() {
    mayBeStale = false;
    if (call == null) {
      socket.close(); // Nobody asked, so this must not be taken for the next reply.
    }
  }

  @Override
  void headCame(Head head) {
    HttpCall answered = requireNonNull(call);
    isInterim = head.code() / 100 == 1;
    if (head.code() == 101) {
      fail(new SystemException(ErrorCode.ENOTSUP, "upgrade"));
    } else if (!isInterim) {
      if (answered.method.equals("HEAD")) {
        parser.expectNoBody();
      }
      keepsAlive = head.keepAlive() && !answered.asksToClose;
      body = new HttpBody(this);
      answered.finish(null, new HttpReply<>(head.code(), new HttpHeaders(head.fields()), body));
    }
  }

  @Override
  void messageEnded(boolean isLast) {
    if (isInterim) {
      return;
    }
    requireNonNull(call).socket = null;
    call = null;
    if (keepsAlive && isLast && socket.queuedBytes() == 0 && client.keep(origin, this)) {
      mayBeStale = true;
      socket.unref();
      socket.setIdleTimeout(client.limits.keepAliveTime(), socket::close);
    } else {
      socket.close();
    }
  }

  @Override
  void endedBetweenMessages() {
    fail(new SystemException(ErrorCode.ECONNRESET, "read"));
  }

  @Override
  void refuse(MalformedMessage problem) {
    boolean wasCutShort = problem.code.equals("HPE_INVALID_EOF_STATE");
    fail(
        new SystemException(
            wasCutShort ? ErrorCode.ECONNRESET : ErrorCode.EPROTO, "read", problem));
  }

  @Override
  void drained() {}

  @Override
  void bodyWanted() {}

  @Override
  void programFailed() {
    if (body != null) {
      socket.close();
    }
  }

  @Override
  void closedBy(SystemException cause) {
    client.forget(origin, this);
    if (call == null) {
      return;
    }
    call.socket = null;
    if (mayBeStale && call.isSafeToRepeat() && SIGNS_OF_STALENESS.contains(cause.code())) {
      client.connect(call);
    } else {
      call.fail(cause);
    }
  }
}
