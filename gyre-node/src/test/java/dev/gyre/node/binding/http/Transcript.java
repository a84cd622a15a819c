package dev.gyre.node.binding.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Iterator;

/** A parser's events as text that does not show where the reads began. */
final class Transcript {
  private static final int HEAD_OPERANDS = 7;

  private Transcript() {}

  static String of(MessageParser parser, String text, int readSize) {
    StringBuilder log = new StringBuilder();
    for (String rest = text; !rest.isEmpty(); ) {
      String read = rest.substring(0, Math.min(readSize, rest.length()));
      rest = rest.substring(read.length());
      ByteBuffer bytes = ByteBuffer.wrap(read.getBytes(ISO_8859_1));
      for (Iterator<Object> events = parser.parse(bytes, false).iterator(); events.hasNext(); ) {
        switch ((int) events.next()) {
          case MessageParser.BEGIN -> log.append('<');
          case MessageParser.HEAD -> {
            for (int i = 0; i < HEAD_OPERANDS; i++) {
              log.append(events.next()).append(' ');
            }
          }
          case MessageParser.BODY -> log.append(read, (int) events.next(), (int) events.next());
          case MessageParser.END -> log.append(events.next()).append(" >");
          case MessageParser.UNDECIDED ->
              events = parser.parse(bytes.position((int) events.next()), false).iterator();
          default -> {
            return log.append(events.next()).toString();
          }
        }
      }
    }
    return log.toString();
  }
}
