package dev.gyre.loop.streams;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.Framing;
import dev.gyre.loop.SystemException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream's input into messages. It keeps the part of a message that has come so far, and
 * whatever follows the one at which the stream was paused.
 */
final class FrameReader {
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private final StreamHandleImpl stream;
  private @Nullable Framing framing;
  private ByteBuffer kept = NOTHING;
  private int searched;
  private boolean owesEnd;

  FrameReader(StreamHandleImpl stream) {
    this.stream = stream;
  }

  /** With no framing, what was kept is handed on as it is. */
  void use(@Nullable Framing next) {
    framing = next;
    searched = 0;
  }

  /** Whether the peer's end has come, but waits behind messages. */
  boolean owesEnd() {
    return owesEnd;
  }

  void received(ByteBuffer data) {
    if (kept.hasRemaining()) {
      keep(data);
      deliver(kept);
    } else {
      deliver(data);
    }
  }

  void ended() {
    owesEnd = true;
    deliver(kept);
  }

  /** The stream is reading again, and what was kept may be all that there is to come. */
  void resumed() {
    if (kept.remaining() > searched || owesEnd) {
      stream.loop.defer(() -> deliver(kept));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Buffers with equal bytes are not the same buffer.
  private void deliver(ByteBuffer input) {
    boolean threw = true;
    try {
      for (ByteBuffer frame = next(input); frame != null; frame = next(input)) {
        stream.giveData(frame);
      }
      threw = false;
    } finally {
      if (input != kept) {
        keep(input);
      }
      kept = kept.hasRemaining() ? kept : NOTHING;
      if (threw) {
        resumed();
      }
    }
    if (owesEnd && stream.wantsData()) {
      owesEnd = false;
      stream.giveEnd(kept.hasRemaining() ? new SystemException(ErrorCode.EOF, "read") : null);
    }
  }

  private @Nullable ByteBuffer next(ByteBuffer input) {
    if (!input.hasRemaining() || !stream.wantsData()) {
      return null;
    }
    try {
      ByteBuffer frame = framing == null ? null : framing.take(input, searched);
      if (frame == null && (framing == null || (owesEnd && framing.takesRest()))) {
        frame = input.slice();
        input.position(input.limit());
      }
      searched = frame == null ? input.remaining() : 0;
      return frame;
    } catch (SystemException refusal) {
      stream.pause();
      stream.reportError(refusal);
      return null;
    }
  }

  /** Grows with what has come, never with what a peer says is coming. */
  private void keep(ByteBuffer data) {
    int added = data.remaining();
    if (added > kept.capacity() - kept.limit()) {
      long room = 2L * kept.remaining() + added;
      kept = ByteBuffer.allocate((int) Math.min(room, Integer.MAX_VALUE - 8)).put(kept).flip();
    }
    if (added > 0) {
      int end = kept.limit();
      kept.limit(end + added).put(end, data, data.position(), added);
    }
  }
}
