package dev.gyre.loop;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Messages that follow their length. */
record PrefixedFraming(int prefixBytes, int limit) implements Framing {
  PrefixedFraming {
    if (prefixBytes < 1 || prefixBytes > Integer.BYTES || limit < 0) {
      throw new IllegalArgumentException(
          "A framing needs a length of one to four bytes, and a limit of 0 or more");
    }
    limit = (int) Math.min(limit, (1L << (prefixBytes * Byte.SIZE)) - 1);
  }

  @Override
  public @Nullable ByteBuffer take(ByteBuffer input, int searched) {
    if (input.remaining() < prefixBytes) {
      return null;
    }
    int start = input.position() + prefixBytes;
    long length = 0;
    for (int at = input.position(); at < start; at++) {
      length = length << Byte.SIZE | Byte.toUnsignedInt(input.get(at));
    }
    if (length > limit) {
      throw new SystemException(ErrorCode.EMSGSIZE, "read");
    } else if (input.limit() - start < length) {
      return null;
    }
    input.position(start + (int) length);
    return input.slice(start, (int) length);
  }

  @Override
  public ByteBuffer frame(ByteBuffer message) {
    int length = message.remaining();
    if (length > limit) {
      throw new IllegalArgumentException(
          "A message of " + length + " bytes is over the limit of " + limit);
    }
    ByteBuffer framed = ByteBuffer.allocate(prefixBytes + length);
    for (int i = prefixBytes - 1; i >= 0; i--) {
      framed.put((byte) (length >>> (i * Byte.SIZE)));
    }
    return framed.put(message.duplicate()).flip();
  }
}
