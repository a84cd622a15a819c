package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Cuts what is written to one stream into lines. A write may end in the middle of a character. */
final class Lines {
  interface Receiver {
    void line(String text, boolean partial);
  }

  private static final int LONGEST_LINE = 1 << 20;

  private final Receiver receiver;
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final StringBuilder line = new StringBuilder();
  private ByteBuffer undecoded = ByteBuffer.allocate(0);

  Lines(Receiver receiver) {
    this.receiver = receiver;
  }

  void write(byte[] bytes, int offset, int length) {
    ByteBuffer in = ByteBuffer.allocate(undecoded.remaining() + length);
    undecoded = in.put(undecoded).put(bytes, offset, length).flip();
    CharBuffer text = CharBuffer.allocate(in.remaining());
    decoder.decode(in, text, false);
    for (text.flip(); text.hasRemaining(); ) {
      char next = text.get();
      if (next == '\n') {
        emit(false);
      } else if (line.append(next).length() >= LONGEST_LINE && !Character.isHighSurrogate(next)) {
        emit(true);
      }
    }
  }

  /** Passes on an unfinished line, so that it counts to the callback that wrote it. */
  void flush() {
    if (!line.isEmpty()) {
      emit(true);
    }
  }

  private void emit(boolean partial) {
    String text = line.toString();
    line.setLength(0);
    receiver.line(text, partial);
  }
}
