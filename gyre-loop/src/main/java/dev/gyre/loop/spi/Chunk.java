package dev.gyre.loop.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A link in a chain of bytes to be sent. It keeps its own place in the buffer, so that one buffer
 * can be on its way to many streams.
 */
public class Chunk {
  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

  public ByteBuffer bytes = EMPTY;
  public int offset;
  public int remaining;

  /** A descriptor to send with the first byte, or -1. */
  public int descriptor = -1;

  public @Nullable Chunk next;

  /** Stands for the buffer's remaining bytes. */
  public final void wrap(ByteBuffer buffer) {
    bytes = buffer;
    offset = buffer.position();
    remaining = buffer.remaining();
  }

  public final void clear() {
    wrap(EMPTY);
    descriptor = -1;
    next = null;
  }

  /**
   * Copies as much of the chain as fits to the start of {@code target}, and says how much that was.
   * It stops before a later chunk with a descriptor, which needs a send of its own.
   */
  public final int gatherInto(ByteBuffer target) {
    int filled = 0;
    Chunk chunk = this;
    do {
      int length = Math.min(chunk.remaining, target.limit() - filled);
      target.put(filled, chunk.bytes, chunk.offset, length);
      filled += length;
      chunk = chunk.next;
    } while (chunk != null && chunk.descriptor < 0 && filled < target.limit());
    return filled;
  }

  /** Marks bytes of the chain as sent, and returns the first chunk with any left. */
  public final @Nullable Chunk advance(int sent) {
    int left = sent;
    for (Chunk chunk = this; chunk != null; chunk = chunk.next) {
      int taken = Math.min(left, chunk.remaining);
      if (taken > 0) {
        chunk.offset += taken;
        chunk.remaining -= taken;
        chunk.descriptor = -1;
        left -= taken;
      }
      if (chunk.remaining > 0) {
        return chunk;
      }
    }
    return null;
  }
}
