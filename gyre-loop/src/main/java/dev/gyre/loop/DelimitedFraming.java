package dev.gyre.loop;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Messages that end in a delimiter. */
final class DelimitedFraming implements Framing.Delimited {
  private final byte[] delimiter;
  private final int limit;
  private final boolean dropsReturn;
  private final boolean takesRest;

  DelimitedFraming(byte[] delimiter, int limit, boolean dropsReturn, boolean takesRest) {
    if (delimiter.length == 0 || limit < 0) {
      throw new IllegalArgumentException("A framing needs a delimiter, and a limit of 0 or more");
    }
    this.delimiter = delimiter;
    this.limit = limit;
    this.dropsReturn = dropsReturn;
    this.takesRest = takesRest;
  }

  @Override
  public Framing orUntilEnd() {
    return new DelimitedFraming(delimiter, limit, dropsReturn, /* takesRest= */ true);
  }

  @Override
  public boolean takesRest() {
    return takesRest;
  }

  @Override
  public @Nullable ByteBuffer take(ByteBuffer input, int searched) {
    int start = input.position();
    int end = start + Math.max(0, searched - delimiter.length + 1);
    while (end < input.limit() && !mayStartDelimiter(input, end)) {
      end++;
    }
    boolean hasReturn = dropsReturn && end > start && input.get(end - 1) == '\r';
    int length = end - start - (hasReturn ? 1 : 0);
    if (length > limit) {
      throw new SystemException(ErrorCode.EMSGSIZE, "read");
    } else if (input.limit() - end < delimiter.length) {
      return null;
    }
    input.position(end + delimiter.length);
    return input.slice(start, length);
  }

  /** Whether the bytes from there are the delimiter, as far as they go. */
  private boolean mayStartDelimiter(ByteBuffer input, int at) {
    for (int i = 0; i < delimiter.length && at + i < input.limit(); i++) {
      if (input.get(at + i) != delimiter[i]) {
        return false;
      }
    }
    return true;
  }

  @Override
  public ByteBuffer frame(ByteBuffer message) {
    if (message.remaining() > limit) {
      throw new IllegalArgumentException(
          "A message of " + message.remaining() + " bytes is over the limit of " + limit);
    }
    ByteBuffer framed = ByteBuffer.allocate(message.remaining() + delimiter.length);
    framed.put(message.duplicate()).put(delimiter).flip();
    ByteBuffer readBack = take(framed, 0);
    if (readBack == null || readBack.remaining() != message.remaining()) {
      throw new IllegalArgumentException("A message cannot hold its own delimiter");
    }
    return framed.rewind();
  }
}
