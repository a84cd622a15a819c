package dev.gyre.loop.http.parser;

import static dev.gyre.loop.http.parser.MalformedMessage.require;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits one direction of a connection into messages. It calls nobody back: its user asks for the
 * next event, and so can stop between any two.
 */
public final class MessageParser {
  /** The methods of requests, by their numbers. */
  public static final List<String> METHODS = RequestLine.METHODS;

  /** What {@link #next} has come to. */
  public enum Event {
    /** A message's first byte has come. */
    BEGIN,
    /** See {@link #head}. */
    HEAD,
    /** The last {@link #bodyLength} bytes before the input's position are part of the body. */
    BODY,
    /** See {@link #trailers}. */
    END,
    /** All of the input has been read. */
    NONE
  }

  /**
   * A message's head.
   *
   * @param fields names and values, in turn
   * @param code a request's method, as its place in {@link #METHODS}, or a response's status
   * @param text a request's target, or a response's reason phrase
   */
  public record Head(
      int major,
      int minor,
      List<String> fields,
      int code,
      String text,
      boolean upgrade,
      boolean keepAlive) {}

  private enum State {
    BETWEEN_MESSAGES,
    START_LINE,
    HEADERS,
    AFTER_HEAD,
    SIZED_BODY,
    BODY_UNTIL_CLOSE,
    CHUNK_LINE,
    CHUNK,
    CHUNK_CR,
    CHUNK_LF,
    TRAILERS,
    AFTER_BODY,
    CLOSED
  }

  private final boolean request;
  private final boolean lenient;
  private final Version version;
  private final StartLine startLine;
  private final BodyFraming framing;
  private final FieldSection fields;
  private final ChunkLine chunkLine;
  private State state = State.BETWEEN_MESSAGES;
  private long remaining;
  private int bodyLength;
  private @Nullable Head head;
  private List<String> trailers = List.of();
  private @Nullable MalformedMessage failure;

  public MessageParser(boolean request, boolean lenient, int maxHeaderSize) {
    this.request = request;
    this.lenient = lenient;
    version = new Version(lenient);
    startLine = request ? new RequestLine(version, lenient) : new StatusLine(version, lenient);
    framing = new BodyFraming(request, lenient);
    fields = new FieldSection(framing, lenient, maxHeaderSize);
    chunkLine = new ChunkLine(lenient);
  }

  /**
   * Reads from the position of {@code bytes}, as far as the next event.
   *
   * @throws MalformedMessage from then on, at every call
   */
  public Event next(ByteBuffer bytes) {
    if (failure != null) {
      throw failure;
    }
    try {
      while (bytes.hasRemaining() || state == State.AFTER_HEAD || state == State.AFTER_BODY) {
        Event event = step(bytes);
        if (event != Event.NONE) {
          return event;
        }
      }
      fields.checkSize(state == State.START_LINE ? startLine.text().length() : 0);
      return Event.NONE;
    } catch (MalformedMessage e) {
      failure = e;
      throw e;
    }
  }

  public Head head() {
    return requireNonNull(head);
  }

  /** About how much memory the heads and trailers that it has read may take. */
  public long heldBytes() {
    return fields.heldBytes();
  }

  public int bodyLength() {
    return bodyLength;
  }

  /** Names and values, in turn. */
  public List<String> trailers() {
    return trailers;
  }

  /** Says of the head just read what only the caller can know, as of a response to HEAD. */
  public void expectNoBody() {
    if (state == State.AFTER_HEAD) {
      framing.contentLength = 0;
      framing.transferEncoded = false;
      state = State.AFTER_BODY;
    }
  }

  /**
   * Says that the peer has sent its last byte, which is the {@code END} of some messages.
   *
   * @throws MalformedMessage if it cuts one short
   */
  public Event finish() {
    if (failure != null || state == State.BETWEEN_MESSAGES || state == State.CLOSED) {
      return Event.NONE;
    }
    require(state == State.BODY_UNTIL_CLOSE, "INVALID_EOF_STATE", "Invalid EOF state");
    return endMessage(List.of());
  }

  private Event step(ByteBuffer bytes) {
    switch (state) {
      case BETWEEN_MESSAGES -> {
        if (!Grammar.isLineBreak(bytes.get(bytes.position()))) {
          state = State.START_LINE;
          return Event.BEGIN;
        }
        bytes.get();
      }
      case START_LINE -> {
        if (startLine.accept(take(bytes))) {
          fields.count(startLine.text().length());
          state = State.HEADERS;
        }
      }
      case HEADERS -> {
        return fields.accept(take(bytes)) ? endHead() : Event.NONE;
      }
      case AFTER_HEAD -> startBody();
      case SIZED_BODY, BODY_UNTIL_CLOSE, CHUNK -> {
        return passBody(bytes);
      }
      case CHUNK_LINE -> {
        if (chunkLine.accept(take(bytes))) {
          remaining = chunkLine.take();
          state = remaining == 0 ? State.TRAILERS : State.CHUNK;
        }
      }
      case CHUNK_CR, CHUNK_LF -> endChunk(take(bytes));
      case TRAILERS -> {
        return fields.accept(take(bytes)) ? endMessage(fields.take()) : Event.NONE;
      }
      case AFTER_BODY -> {
        return endMessage(List.of());
      }
      case CLOSED ->
          require(
              Grammar.isLineBreak(take(bytes)),
              "CLOSED_CONNECTION",
              "Data after `Connection: close`");
    }
    return Event.NONE;
  }

  private static int take(ByteBuffer bytes) {
    return Byte.toUnsignedInt(bytes.get());
  }

  private Event endHead() {
    int code = startLine.code();
    boolean upgrade =
        request
            ? framing.offersUpgrade() || code == RequestLine.CONNECT
            : framing.offersUpgrade() && code == 101;
    String text = startLine.text().toString();
    head = new Head(version.major, version.minor, fields.take(), code, text, upgrade, keepsAlive());
    state = State.AFTER_HEAD;
    return Event.HEAD;
  }

  private void startBody() {
    if (statusForbidsBody()) {
      expectNoBody();
    } else if (framing.chunked) {
      state = State.CHUNK_LINE;
    } else if (framing.transferEncoded || endsAtClose()) {
      require(
          !request || lenient,
          "INVALID_TRANSFER_ENCODING",
          "Request has invalid `Transfer-Encoding`");
      remaining = Long.MAX_VALUE;
      state = State.BODY_UNTIL_CLOSE;
    } else {
      remaining = framing.contentLength;
      state = remaining > 0 ? State.SIZED_BODY : State.AFTER_BODY;
    }
  }

  private Event passBody(ByteBuffer bytes) {
    bodyLength = (int) Math.min(remaining, bytes.remaining());
    bytes.position(bytes.position() + bodyLength);
    remaining -= bodyLength;
    if (remaining == 0) {
      state = state == State.CHUNK ? State.CHUNK_CR : State.AFTER_BODY;
    }
    return Event.BODY;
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

  private Event endMessage(List<String> trailingFields) {
    trailers = trailingFields;
    state = lenient || isInterim() || keepsAlive() ? State.BETWEEN_MESSAGES : State.CLOSED;
    startLine.reset();
    framing.reset();
    return Event.END;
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
