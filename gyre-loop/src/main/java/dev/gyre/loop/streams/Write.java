package dev.gyre.loop.streams;

import dev.gyre.loop.Callback;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.spi.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One buffer in a stream's write queue. */
final class Write extends Chunk {
  /** Null for all but the last buffer of a gathered write. */
  @Nullable Callback<@Nullable Void> done;

  @Nullable SystemException error;

  @Nullable Write following() {
    return (Write) next;
  }

  /** A loop's spare links, so that writing allocates nothing once warm. */
  static final class Spares {
    private static final int MOST = 1024;

    private final ArrayDeque<Write> spares = new ArrayDeque<>();

    Write take(ByteBuffer data) {
      Write write = spares.isEmpty() ? new Write() : spares.removeLast();
      write.wrap(data);
      return write;
    }

    void giveBack(Write write) {
      write.clear();
      write.done = null;
      write.error = null;
      if (spares.size() < MOST) {
        spares.add(write);
      }
    }
  }
}
