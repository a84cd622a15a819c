package dev.gyre.loop.http.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.http.parser.MessageParser.Event;
import dev.gyre.loop.http.parser.MessageParser.Head;
import java.nio.ByteBuffer;

/** A parser's events as text that does not show where the reads began. */
final class Transcript {
  private Transcript() {}

  static String of(MessageParser parser, String text, int readSize) {
    StringBuilder log = new StringBuilder();
    for (String rest = text; !rest.isEmpty(); ) {
      String read = rest.substring(0, Math.min(readSize, rest.length()));
      rest = rest.substring(read.length());
      ByteBuffer bytes = ByteBuffer.wrap(read.getBytes(ISO_8859_1));
      try {
        for (Event event = parser.next(bytes); event != Event.NONE; event = parser.next(bytes)) {
          log.append(describe(event, parser, read.substring(0, bytes.position())));
        }
      } catch (MalformedMessage failure) {
        return log.append(failure.code).toString();
      }
    }
    return log.toString();
  }

  private static String describe(Event event, MessageParser parser, String readSoFar) {
    return switch (event) {
      case HEAD -> {
        Head head = parser.head();
        yield "%d %d %s %d %s %b %b "
            .formatted(
                head.major(),
                head.minor(),
                head.fields(),
                head.code(),
                head.text(),
                head.upgrade(),
                head.keepAlive());
      }
      case BODY -> readSoFar.substring(readSoFar.length() - parser.bodyLength());
      case END -> parser.trailers() + " >";
      default -> "<";
    };
  }
}
