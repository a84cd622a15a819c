package dev.gyre.loop.http;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.StreamHandle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.http.parser.MalformedMessage;
import dev.gyre.loop.http.parser.MessageParser;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both ends do alike: parse what comes for as long as it is wanted, and gather writes. */
abstract class Connection {
  final EventLoop loop;
  final StreamHandle socket;
  final MessageParser parser;
  private final Output output;

  /** What has been read, but must wait. The socket is paused meanwhile. */
  private @Nullable ByteBuffer kept;

  private boolean isParsing;
  private boolean isEnding;
  private boolean peerEnded;
  private boolean owesEnd;
  private @Nullable SystemException failure;
  boolean inMessage;
  boolean congested;

  /** The body that is coming. */
  @Nullable HttpBody body;

  Connection(EventLoop loop, StreamHandle socket, MessageParser parser, Output output) {
    this.loop = loop;
    this.socket = socket;
    this.parser = parser;
    this.output = output;
  }

  final void start() {
    socket.onError(this::fail);
    socket.onClose(this::closed);
    socket.onDrain(
        () -> {
          congested = false;
          drained();
        });
    socket.read(
        this::received,
        () -> {
          peerEnded = true;
          owesEnd = true;
          parseKept();
        });
  }

  abstract boolean wantsMessage();

  abstract void messageBegan();

  abstract void headCame(Head head);

  /** {@code isLast} says that no byte has come after it so far. */
  abstract void messageEnded(boolean isLast);

  abstract void endedBetweenMessages();

  abstract void refuse(MalformedMessage problem);

  abstract void drained();

  /** The program is about to read the body, and the peer may be waiting to hear that. */
  abstract void bodyWanted();

  /** One of the program's callbacks has thrown. */
  abstract void programFailed();

  abstract void closedBy(SystemException cause);

  /** Sends what has been written, and then closes. Nothing more is parsed. */
  final void end() {
    isEnding = true;
    output.flush();
    socket.end();
  }

  final boolean hasStopped() {
    return isEnding || socket.isClosing();
  }

  final void fail(SystemException error) {
    if (!socket.isClosing()) {
      failure = error;
      socket.close();
    }
  }

  private void closed() {
    SystemException cause =
        failure == null ? new SystemException(ErrorCode.ECANCELED, "read") : failure;
    try {
      if (body != null) {
        body.end(cause, List.of());
      }
    } finally {
      closedBy(cause);
    }
  }

  final void checkThread() {
    if (!loop.isLoopThread()) {
      throw new IllegalStateException("HTTP objects belong to their loop's thread");
    }
  }

  final Output output() {
    return output.to(this);
  }

  /** The replies to one read's requests go out together, once it has been parsed. */
  final void flushSoon() {
    if (!isParsing) {
      output.flush();
    }
  }

  final void write(ByteBuffer data) {
    congested |= !socket.isClosing() && !socket.write(data);
  }

  /** Goes on with input that had to wait, but never inside the program's own call. */
  final void proceed() {
    if (!isParsing && (kept != null || inMessage || owesEnd) && !hasStopped()) {
      loop.nextTick(this::parseKept);
    }
  }

  private void received(ByteBuffer lent) {
    try {
      parse(lent);
    } finally {
      if (lent.hasRemaining() && !socket.isClosing()) {
        kept = copy(lent);
        socket.pause();
      }
    }
  }

  private void parseKept() {
    ByteBuffer input = kept == null ? ByteBuffer.allocate(0) : kept;
    try {
      parse(input);
    } finally {
      kept = input.hasRemaining() ? input : null;
    }
    if (kept == null && !peerEnded && !hasStopped()) {
      socket.resume();
    }
  }

  private void parse(ByteBuffer input) {
    isParsing = true;
    try {
      boolean more = true;
      while (more && wantsInput()) {
        more = handle(next(input), input);
      }
    } catch (RuntimeException | Error thrown) {
      programFailed();
      throw thrown;
    } finally {
      isParsing = false;
      output.flush();
    }
  }

  static ByteBuffer copy(ByteBuffer lent) {
    return ByteBuffer.allocate(lent.remaining()).put(lent).flip();
  }

  private boolean wantsInput() {
    return !hasStopped() && (inMessage ? body == null || !body.isBackedUp() : wantsMessage());
  }

  private MessageParser.Event next(ByteBuffer input) {
    try {
      MessageParser.Event event = parser.next(input);
      if (event != MessageParser.Event.NONE || !owesEnd) {
        return event;
      } else if (inMessage) {
        return parser.finish();
      }
      owesEnd = false;
      endedBetweenMessages();
    } catch (MalformedMessage problem) {
      refuse(problem);
    }
    return MessageParser.Event.NONE;
  }

  /** Returns whether there may be another event. */
  private boolean handle(MessageParser.Event event, ByteBuffer input) {
    switch (event) {
      case BEGIN -> {
        inMessage = true;
        messageBegan();
      }
      case HEAD -> headCame(parser.head());
      case BODY -> {
        int length = parser.bodyLength();
        requireNonNull(body).add(input.slice(input.position() - length, length));
      }
      case END -> {
        HttpBody ended = body;
        body = null;
        inMessage = false;
        messageEnded(!input.hasRemaining() && !peerEnded);
        if (ended != null) {
          ended.end(null, parser.trailers());
        }
      }
      case NONE -> {
        return false;
      }
    }
    return true;
  }
}
