package dev.gyre.node.binding.http;

import static dev.gyre.node.binding.http.MalformedMessage.require;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits one direction of a connection into messages. It calls nobody back: a whole read becomes
 * one flat list of events, each a tag and its operands, so JavaScript crosses into Java only once.
 */
final class MessageParser {
  /** A message's first byte has come. */
  static final int BEGIN = 0;

  /** Major, minor, fields, method or status, target or reason, upgrade, keep-alive. */
  static final int HEAD = 1;

  /** Where body bytes start and end in this read. */
  static final int BODY = 2;

  /** The trailers. */
  static final int END = 3;

  /** Where to go on from. Only the caller knows whether the head before has a body. */
  static final int UNDECIDED = 4;

  /** Code, reason, position. Every later read gives the same error. */
  static final int ERROR = 5;

  private enum State {
    BETWEEN_MESSAGES,
    START_LINE,
    HEADERS,
    UNDECIDED,
    SIZED_BODY,
    BODY_UNTIL_CLOSE,
    CHUNK_LINE,
    CHUNK,
    CHUNK_CR,
    CHUNK_LF,
    TRAILERS,
    CLOSED
  }

  private final boolean request;
  private final boolean lenient;
  private final Version version;
  private final StartLine startLine;
  private final Framing framing;
  private final FieldSection fields;
  private final ChunkLine chunkLine;
  private State state = State.BETWEEN_MESSAGES;
  private long remaining;
  private @Nullable MalformedMessage failure;

  MessageParser(boolean request, boolean lenient, int maxHeaderSize) {
    this.request = request;
    this.lenient = lenient;
    version = new Version(lenient);
    startLine = request ? new RequestLine(version, lenient) : new StatusLine(version, lenient);
    framing = new Framing(request, lenient);
    fields = new FieldSection(framing, lenient, maxHeaderSize);
    chunkLine = new ChunkLine(lenient);
  }

  /** Reads from the position of {@code bytes}. {@code bodiless} answers an {@link #UNDECIDED}. */
  List<Object> parse(ByteBuffer bytes, boolean bodiless) {
    List<Object> events = new ArrayList<>();
    if (failure == null) {
      try {
        if (state == State.UNDECIDED) {
          startBody(bodiless, events);
        }
        while (bytes.hasRemaining() && state != State.UNDECIDED) {
          step(bytes, events);
        }
        fields.checkSize(state == State.START_LINE ? startLine.text().length() : 0);
        return events;
      } catch (MalformedMessage e) {
        failure = e;
      }
    }
    Collections.addAll(
        events, ERROR, failure.code, failure.reason, failurePosition(failure, bytes));
    return events;
  }

  /** The peer has sent its last byte. */
  List<Object> finish() {
    List<Object> events = new ArrayList<>();
    if (failure != null || state == State.BETWEEN_MESSAGES || state == State.CLOSED) {
      return events;
    }
    if (state == State.BODY_UNTIL_CLOSE) {
      endMessage(List.of(), events);
    } else {
      Collections.addAll(events, ERROR, "HPE_INVALID_EOF_STATE", "Invalid EOF state", 0);
    }
    return events;
  }

  /** A bad byte does not count as parsed, but those of a head that grew too large do. */
  private static int failurePosition(MalformedMessage failure, ByteBuffer bytes) {
    return failure.code.endsWith("OVERFLOW") ? bytes.position() : Math.max(0, bytes.position() - 1);
  }

  private void step(ByteBuffer bytes, List<Object> events) {
    switch (state) {
      case BETWEEN_MESSAGES -> {
        if (Grammar.isLineBreak(bytes.get(bytes.position()))) {
          bytes.get();
        } else {
          events.add(BEGIN);
          state = State.START_LINE;
        }
      }
      case START_LINE -> {
        if (startLine.accept(next(bytes))) {
          fields.count(startLine.text().length());
          state = State.HEADERS;
        }
      }
      case HEADERS -> {
        if (fields.accept(next(bytes))) {
          endHead(bytes.position(), events);
        }
      }
      case SIZED_BODY, BODY_UNTIL_CLOSE, CHUNK -> passBody(bytes, events);
      case CHUNK_LINE -> {
        if (chunkLine.accept(next(bytes))) {
          remaining = chunkLine.take();
          state = remaining == 0 ? State.TRAILERS : State.CHUNK;
        }
      }
      case CHUNK_CR, CHUNK_LF -> endChunk(next(bytes));
      case TRAILERS -> {
        if (fields.accept(next(bytes))) {
          endMessage(fields.take(), events);
        }
      }
      case CLOSED ->
          require(
              Grammar.isLineBreak(next(bytes)),
              "CLOSED_CONNECTION",
              "Data after `Connection: close`");
      case UNDECIDED -> throw new IllegalStateException("The head has had no answer");
    }
  }

  private static int next(ByteBuffer bytes) {
    return Byte.toUnsignedInt(bytes.get());
  }

  private void endHead(int position, List<Object> events) {
    int code = startLine.code();
    boolean upgrade =
        request
            ? framing.offersUpgrade() || code == RequestLine.CONNECT
            : framing.offersUpgrade() && code == 101;
    String text = startLine.text().toString();
    Collections.addAll(
        events,
        HEAD,
        version.major,
        version.minor,
        fields.take(),
        code,
        text,
        upgrade,
        keepsAlive());
    if (upgrade || !request) {
      Collections.addAll(events, UNDECIDED, position);
      state = State.UNDECIDED;
    } else {
      startBody(false, events);
    }
  }

  private void startBody(boolean bodiless, List<Object> events) {
    if (bodiless || statusForbidsBody()) {
      framing.contentLength = 0;
      framing.transferEncoded = false;
      endMessage(List.of(), events);
    } else if (framing.chunked) {
      state = State.CHUNK_LINE;
    } else if (framing.transferEncoded || endsAtClose()) {
      require(
          !request || lenient,
          "INVALID_TRANSFER_ENCODING",
          "Request has invalid `Transfer-Encoding`");
      remaining = Long.MAX_VALUE;
      state = State.BODY_UNTIL_CLOSE;
    } else if (framing.contentLength > 0) {
      remaining = framing.contentLength;
      state = State.SIZED_BODY;
    } else {
      endMessage(List.of(), events);
    }
  }

  private void passBody(ByteBuffer bytes, List<Object> events) {
    int start = bytes.position();
    int length = (int) Math.min(remaining, bytes.remaining());
    bytes.position(start + length);
    remaining -= length;
    Collections.addAll(events, BODY, start, start + length);
    if (remaining == 0 && state == State.CHUNK) {
      state = State.CHUNK_CR;
    } else if (remaining == 0) {
      endMessage(List.of(), events);
    }
  }

  private void endChunk(int c) {
    if (state == State.CHUNK_CR && c == '\r') {
      state = State.CHUNK_LF;
      return;
    }
    require(c == '\n', "STRICT", "Expected LF after chunk data");
    require(
        state == State.CHUNK_LF || lenient, "CR_EXPECTED", "Missing expected CR after chunk data");
    state = State.CHUNK_LINE;
  }

  private void endMessage(List<String> trailers, List<Object> events) {
    Collections.addAll(events, END, trailers);
    state = lenient || isInterim() || keepsAlive() ? State.BETWEEN_MESSAGES : State.CLOSED;
    startLine.reset();
    framing.reset();
  }

  private boolean keepsAlive() {
    // HTTP/1.0 has no transfer codings, so a proxy on the way may have seen another end (RFC 9112,
    // 6.1).
    boolean wanted =
        version.keepsAliveByDefault()
            ? !framing.asksToClose
            : framing.asksToKeepAlive && !framing.transferEncoded;
    return wanted && !endsAtClose();
  }

  private boolean endsAtClose() {
    if (request || statusForbidsBody() || framing.chunked) {
      return false;
    }
    return framing.transferEncoded || framing.contentLength < 0;
  }

  private boolean statusForbidsBody() {
    return isInterim() || (!request && (startLine.code() == 204 || startLine.code() == 304));
  }

  private boolean isInterim() {
    return !request && startLine.code() / 100 == 1;
  }
}
