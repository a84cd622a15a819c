package dev.gyre.loop.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.http.parser.MalformedMessage;
import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One client of a server. Its requests are served one at a time, however many it has sent. */
final class ServerConnection extends Connection {
  private static final int CONNECT = MessageParser.METHODS.indexOf("CONNECT");
  private static final long NEVER = Long.MAX_VALUE;

  /** So that a request sent at the last moment does not meet a closing connection. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  final HttpServer server;
  private @Nullable HttpExchange exchange;
  private boolean owesContinue;
  private boolean isFresh = true;

  // In the server's seconds.
  private long deadline;
  private long requestDeadline;
  private long sendingDeadline = NEVER;
  private long unsentBytes;

  ServerConnection(HttpServer server, StreamHandle socket) {
    super(
        server.loop,
        socket,
        new MessageParser(/* request= */ true, /* lenient= */ false, server.limits.headBytes()),
        server.output);
    this.server = server;
    deadline = server.secondAfter(server.limits.headTime());
  }

  @Override
  boolean wantsMessage() {
    return exchange == null && !congested;
  }

  @Override
  void messageBegan() {
    isFresh = false;
    requestDeadline = server.secondAfter(server.limits.requestTime());
    deadline = Math.min(requestDeadline, server.secondAfter(server.limits.headTime()));
  }

  @Override
  void headCame(Head head) {
    HttpHeaders headers = new HttpHeaders(head.fields());
    String expectation = head.minor() == 0 ? null : headers.first("Expect");
    int hosts = headers.count("Host");
    if (head.major() != 1) {
      giveUp(505);
    } else if (hosts > 1 || (hosts == 0 && head.minor() > 0)) {
      giveUp(400);
    } else if (head.code() == CONNECT) {
      giveUp(501);
    } else if (expectation != null && !expectation.equalsIgnoreCase("100-continue")) {
      giveUp(417);
    } else {
      owesContinue = expectation != null;
      deadline = requestDeadline;
      body = new HttpBody(this);
      exchange = new HttpExchange(this, head, headers, body);
      server.handler.accept(exchange);
    }
  }

  @Override
  void bodyWanted() {
    if (owesContinue && exchange != null && !exchange.reply.hasStarted && !hasStopped()) {
      owesContinue = false;
      output().text("HTTP/1.1 100 Continue\r\n\r\n");
      flushSoon();
    }
  }

  /** A client that was never told to go on may or may not send its body. */
  boolean mustEndAfterReply() {
    return server.isClosing() || (owesContinue && inMessage);
  }

  @Override
  void messageEnded(boolean isLast) {
    deadline = NEVER;
    finishIfBothEnded();
  }

  void replyEnded() {
    HttpExchange ended = requireNonNull(exchange);
    if (!ended.body().isTaken()) {
      ended.body().discard();
    }
    if (ended.reply.isLast && !(inMessage && ended.body().isBeingRead())) {
      end();
    }
    finishIfBothEnded();
    flushSoon();
    proceed();
  }

  private void finishIfBothEnded() {
    if (exchange != null && exchange.reply.hasEnded && !inMessage) {
      if (exchange.reply.isLast || server.isClosing()) {
        end();
      }
      exchange = null;
      awaitRequest();
    }
  }

  private void awaitRequest() {
    deadline = server.secondAfter(server.limits.keepAliveTime()) + GRACE.toSeconds();
  }

  @Override
  void endedBetweenMessages() {
    end();
  }

  @Override
  void refuse(MalformedMessage problem) {
    giveUp(
        switch (problem.code) {
          case "HPE_HEADER_OVERFLOW" -> 431;
          case "HPE_CHUNK_EXTENSIONS_OVERFLOW" -> 413;
          default -> 400;
        });
  }

  @Override
  void programFailed() {
    giveUp(500);
  }

  /** Ends the connection, with this status if no reply is under way or has just gone. */
  void giveUp(int status) {
    if (hasStopped()) {
      return;
    } else if (exchange == null ? inMessage || isFresh : !exchange.reply.hasStarted) {
      output().text(StatusLines.of(status)).text("Content-Length: 0\r\nConnection: close\r\n\r\n");
    }
    end();
  }

  @Override
  void drained() {
    if (exchange != null && !exchange.reply.hasEnded && exchange.onDrain != null) {
      try {
        exchange.onDrain.run();
      } catch (RuntimeException | Error thrown) {
        programFailed();
        throw thrown;
      }
    }
    proceed();
  }

  @Override
  void closedBy(SystemException cause) {
    server.forget(this);
    if (exchange != null && !exchange.reply.hasEnded && exchange.onAbort != null) {
      exchange.onAbort.run();
    }
  }

  /** A client that has only just connected is given a moment for its first request. */
  void endIfIdle() {
    if (isFresh) {
      deadline = Math.min(deadline, server.secondAfter(GRACE));
    } else if (exchange == null && !inMessage) {
      end();
    }
  }

  void checkDeadlines(long second) {
    long unsent = socket.queuedBytes();
    if (unsent != unsentBytes) {
      unsentBytes = unsent;
      sendingDeadline = unsent == 0 ? NEVER : server.secondAfter(server.limits.silenceTime());
    }
    if (second >= sendingDeadline) {
      fail(new SystemException(ErrorCode.ETIMEDOUT, "write"));
    } else if (unsent > 0 && exchange == null && !inMessage) {
      awaitRequest();
    } else if (second >= deadline) {
      giveUp(408);
    }
  }
}
