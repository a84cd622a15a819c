package dev.gyre.node.binding.http;

import dev.gyre.engine.Weighty;
import dev.gyre.loop.http.parser.MalformedMessage;
import dev.gyre.loop.http.parser.MessageParser;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Makes one flat list of a whole read's events, each a tag and its operands, so that JavaScript
 * crosses into Java only once.
 */
record ParserEvents(MessageParser parser, boolean ofRequests) implements Weighty {
  private static final int BEGIN = 0;

  /** Major, minor, fields, method or status, target or reason, upgrade, keep-alive. */
  private static final int HEAD = 1;

  /** Where body bytes start and end in this read. */
  private static final int BODY = 2;

  /** The trailers. */
  private static final int END = 3;

  /** Where to go on from. Only the script knows whether the head before has a body. */
  private static final int UNDECIDED = 4;

  /** Code, reason, position. */
  private static final int ERROR = 5;

  @Override
  public long heldBytes() {
    return parser.heldBytes();
  }

  /** Reads from the position of {@code bytes}. {@code bodiless} answers an {@link #UNDECIDED}. */
  List<Object> parse(ByteBuffer bytes, boolean bodiless) {
    List<Object> events = new ArrayList<>();
    if (bodiless) {
      parser.expectNoBody();
    }
    try {
      for (boolean more = true; more; ) {
        more = addNext(bytes, events);
      }
    } catch (MalformedMessage failure) {
      // A bad byte does not count as parsed, but those of a head that grew too large do.
      int parsed = bytes.position() - (failure.code.endsWith("OVERFLOW") ? 0 : 1);
      Collections.addAll(events, ERROR, failure.code, failure.reason, Math.max(0, parsed));
    }
    return events;
  }

  /** The peer has sent its last byte. */
  List<Object> finish() {
    try {
      return parser.finish() == MessageParser.Event.END ? List.of(END, List.of()) : List.of();
    } catch (MalformedMessage failure) {
      return List.of(ERROR, failure.code, failure.reason, 0);
    }
  }

  /** Returns whether to go on. */
  private boolean addNext(ByteBuffer bytes, List<Object> events) {
    switch (parser.next(bytes)) {
      case BEGIN -> events.add(BEGIN);
      case HEAD -> {
        MessageParser.Head head = parser.head();
        Collections.addAll(events, HEAD, head.major(), head.minor(), head.fields(), head.code());
        Collections.addAll(events, head.text(), head.upgrade(), head.keepAlive());
        if (head.upgrade() || !ofRequests) {
          Collections.addAll(events, UNDECIDED, bytes.position());
          return false;
        }
      }
      case BODY ->
          Collections.addAll(
              events, BODY, bytes.position() - parser.bodyLength(), bytes.position());
      case END -> Collections.addAll(events, END, parser.trailers());
      case NONE -> {
        return false;
      }
    }
    return true;
  }
}
