package dev.gyre.node.binding.zlib;

import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;

/** One direction of one format. Used by one thread at a time. */
interface Codec {
  /** How much of what it holds back a compressor must give up. */
  enum Flush {
    NONE,
    /** All, so that a reader can decode everything so far. */
    SYNC,
    /** As {@link #SYNC}, and what follows may not refer back. */
    FULL,
    /** The input is complete. */
    FINISH
  }

  /**
   * Works until the output is full, when it wants another call, or there is no more to do. Input
   * that is left although the output has room lies past the end of the compressed stream.
   */
  void process(ByteBuffer input, ByteBuffer output, Flush flush);

  /** About how much it holds outside the heap, by what its library is known to allocate. */
  long heldBytes();

  /** What {@link #heldBytes} will be once it is given this, where that can be far more at once. */
  default long bytesNeededFor(ByteBuffer input, Flush flush) {
    return heldBytes();
  }

  /** Changes the level and the strategy, in a format that can. */
  default void tune(int level, int strategy) {}

  void close();

  /** Moves as many bytes as fit. */
  static void transfer(ByteBuffer from, ByteBuffer to) {
    int length = Math.min(from.remaining(), to.remaining());
    to.put(from.slice(from.position(), length));
    from.position(from.position() + length);
  }

  static NodeError corrupt(String message) {
    return new NodeError("Z_DATA_ERROR", message).with("errno", -3);
  }

  static NodeError truncated() {
    return new NodeError("Z_BUF_ERROR", "unexpected end of file").with("errno", -5);
  }

  static NodeError badSettings(String message) {
    return new NodeError("ERR_ZLIB_INITIALIZATION_FAILED", message);
  }
}
