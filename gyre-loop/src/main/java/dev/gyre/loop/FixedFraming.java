package dev.gyre.loop;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Messages of one length. */
record FixedFraming(int length) implements Framing {
  FixedFraming {
    if (length < 1) {
      throw new IllegalArgumentException("A fixed length must be 1 or more, not " + length);
    }
  }

  @Override
  public @Nullable ByteBuffer take(ByteBuffer input, int searched) {
    if (input.remaining() < length) {
      return null;
    }
    input.position(input.position() + length);
    return input.slice(input.position() - length, length);
  }

  @Override
  public ByteBuffer frame(ByteBuffer message) {
    if (message.remaining() != length) {
      throw new IllegalArgumentException(
          "A message must have " + length + " bytes, not " + message.remaining());
    }
    return message.duplicate();
  }
}
