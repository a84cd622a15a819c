package dev.gyre.engine;

import java.nio.ByteBuffer;

/** Takes bytes out of memory that is only lent, such as that of {@link Args#bytes}. */
public final class Bytes {
  private Bytes() {}

  /** Copies what remains of a buffer into a new array, and leaves the buffer at its end. */
  public static byte[] readAll(ByteBuffer buffer) {
    byte[] copy = new byte[buffer.remaining()];
    buffer.get(copy);
    return copy;
  }
}
