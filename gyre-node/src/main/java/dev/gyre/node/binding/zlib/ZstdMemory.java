package dev.gyre.node.binding.zlib;

import java.nio.ByteBuffer;
import java.util.Map;

/** About what Zstandard's library allocates, which it has no call for that Java can reach. */
final class ZstdMemory {
  /** A block each way, and the entropy tables. */
  static final int STATE_BYTES = 512 << 10;

  // The numbers of ZSTD_c_*.
  private static final int LEVEL = 100;
  private static final int WINDOW_LOG = 101;
  private static final int HASH_LOG = 102;
  private static final int CHAIN_LOG = 103;
  private static final int LONG_MATCHES = 160;
  private static final int WORKERS = 400;

  private static final int USUAL_LEVEL = 3;
  private static final int HIGHEST_LEVEL = 22;
  private static final int LONG_WINDOW_LOG = 27;
  private static final int TABLE_BYTES_PER_ENTRY = 6;

  private static final int MAGIC = 0x28b52ffd;
  private static final int SINGLE_SEGMENT = 0x20;

  private ZstdMemory() {}

  /**
   * The tables are cleared as a frame begins, and so take their memory at once.
   *
   * @param frameBytes the size of the input, which bounds the tables, or below zero if it is
   *     unknown
   */
  static long ofCompressor(Map<Integer, Integer> parameters, long frameBytes, long inputBytes) {
    int level = Math.min(given(parameters, LEVEL, USUAL_LEVEL), HIGHEST_LEVEL);
    int usualLog = level >= 19 ? level + 5 : Math.min(16 + Math.max(level, 0) / 2, 23);
    int tableLog =
        Math.max(given(parameters, HASH_LOG, usualLog), given(parameters, CHAIN_LOG, usualLog));
    long entries = frameBytes < 0 ? 1L << tableLog : Math.min(1L << tableLog, 2 * frameBytes);
    int usualWindowLog =
        given(parameters, LONG_MATCHES, 0) == 1 ? LONG_WINDOW_LOG : Math.max(usualLog, 21);
    long window = Math.min(1L << given(parameters, WINDOW_LOG, usualWindowLog), inputBytes);
    return (STATE_BYTES + entries * TABLE_BYTES_PER_ENTRY + window) * given(parameters, WORKERS, 1);
  }

  /** Zero stands for the usual value. */
  private static int given(Map<Integer, Integer> parameters, int key, int usual) {
    int value = parameters.getOrDefault(key, 0);
    return value == 0 ? usual : value;
  }

  /** The window of the frame that begins here. If it does not say, all its output may be held. */
  static long windowOf(ByteBuffer input) {
    ByteBuffer header = input.slice();
    if (header.remaining() < 6
        || header.getInt() != MAGIC
        || (header.get() & SINGLE_SEGMENT) != 0) {
      return Long.MAX_VALUE;
    }
    int descriptor = Byte.toUnsignedInt(header.get());
    return (8L + (descriptor & 7)) << (7 + (descriptor >> 3));
  }
}
