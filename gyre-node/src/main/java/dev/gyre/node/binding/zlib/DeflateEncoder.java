package dev.gyre.node.binding.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.Deflater;

/**
 * Deflates. {@link Deflater} has no gzip container and only the largest window, so the container is
 * written here, and a smaller window is kept to by forgetting the history each time it fills.
 */
final class DeflateEncoder implements Codec {
  /** With the JDK's settings zlib clears so much at once. The rest takes memory as it fills. */
  private static final int LEAST_BYTES = 96 << 10;

  private static final int MOST_BYTES = 272 << 10;

  private static final int LARGEST_WINDOW_BITS = 15;
  private static final int USUAL_LEVEL = 6;
  private static final int UNIX = 3;

  private final Deflater deflater;
  private final Container container;
  private final Checksum checksum;
  private final int historyLimit;

  /** The header or the trailer, as far as it has not been handed out. */
  private ByteBuffer framing;

  private long inputBytes;
  private int history;
  private boolean retuned;
  private boolean ended;

  DeflateEncoder(Container container, int level, int strategy, int windowBits, byte[] dictionary) {
    this.container = container;
    deflater = new Deflater(level, /* nowrap= */ true);
    checksum = container == Container.GZIP ? new CRC32() : new Adler32();
    historyLimit = windowBits == LARGEST_WINDOW_BITS ? Integer.MAX_VALUE : 1 << windowBits;
    if (strategy != Deflater.DEFAULT_STRATEGY) {
      tune(level, strategy);
    }
    int effort = strategy >= Deflater.HUFFMAN_ONLY ? 0 : level < 0 ? USUAL_LEVEL : level;
    framing =
        switch (container) {
          case GZIP -> gzipHeader(effort);
          case ZLIB -> zlibHeader(effort, windowBits, dictionary);
          case RAW, EITHER -> ByteBuffer.allocate(0);
        };
    if (dictionary.length > 0 && container != Container.GZIP) {
      history = Math.min(dictionary.length, historyLimit / 2);
      deflater.setDictionary(dictionary, dictionary.length - history, history);
    }
  }

  @Override
  public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
    Codec.transfer(framing, output);
    if (retuned && output.hasRemaining()) {
      // The call that applies new settings would compress any input with the old ones.
      deflater.setInput(new byte[0]);
      deflater.deflate(output);
      retuned = !output.hasRemaining();
    }
    boolean more = true;
    while (more && output.hasRemaining() && !deflater.finished()) {
      more = deflateOneWindow(input, output, flush);
    }
    inputBytes = deflater.getBytesRead();
    if (deflater.finished() && !ended) {
      ended = true;
      framing = trailer();
      Codec.transfer(framing, output);
    }
  }

  /** Returns whether it stopped at the end of a window, with more input to come. */
  private boolean deflateOneWindow(ByteBuffer input, ByteBuffer output, Flush wanted) {
    int room = historyLimit == Integer.MAX_VALUE ? historyLimit : historyLimit - history;
    boolean overflows = input.remaining() > room;
    Flush flush = overflows ? Flush.FULL : wanted;
    ByteBuffer part = input.slice(input.position(), Math.min(room, input.remaining()));
    deflater.setInput(part);
    if (flush == Flush.FINISH) {
      deflater.finish();
    }
    deflater.deflate(
        output,
        switch (flush) {
          case SYNC -> Deflater.SYNC_FLUSH;
          case FULL -> Deflater.FULL_FLUSH;
          case NONE, FINISH -> Deflater.NO_FLUSH;
        });
    int taken = part.position();
    checksum.update(part.flip());
    input.position(input.position() + taken);
    history = flush == Flush.FULL && output.hasRemaining() ? 0 : history + taken;
    return overflows;
  }

  @Override
  public void tune(int level, int strategy) {
    deflater.setLevel(level);
    // The JDK lacks Z_RLE and Z_FIXED. They change the size of the output, not its meaning.
    deflater.setStrategy(strategy > Deflater.HUFFMAN_ONLY ? Deflater.DEFAULT_STRATEGY : strategy);
    retuned = true;
  }

  @Override
  public long heldBytes() {
    return Math.min(LEAST_BYTES + 4 * inputBytes, MOST_BYTES);
  }

  @Override
  public void close() {
    deflater.end();
  }

  private static ByteBuffer gzipHeader(int effort) {
    byte extraFlags = (byte) (effort == Deflater.BEST_COMPRESSION ? 2 : effort < 2 ? 4 : 0);
    return ByteBuffer.wrap(new byte[] {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, extraFlags, UNIX});
  }

  /** RFC 1950, section 2.2. */
  private static ByteBuffer zlibHeader(int effort, int windowBits, byte[] dictionary) {
    int speed = effort < 2 ? 0 : effort < USUAL_LEVEL ? 1 : effort == USUAL_LEVEL ? 2 : 3;
    int windowSize = Math.max(windowBits, 9) - 8;
    int fields = windowSize << 12 | 8 << 8 | speed << 6 | (dictionary.length > 0 ? 1 << 5 : 0);
    ByteBuffer header = ByteBuffer.allocate(6).putShort((short) (fields + 31 - fields % 31));
    if (dictionary.length > 0) {
      Adler32 identifier = new Adler32();
      identifier.update(dictionary);
      header.putInt((int) identifier.getValue());
    }
    return header.flip();
  }

  private ByteBuffer trailer() {
    ByteBuffer trailer = ByteBuffer.allocate(8);
    if (container == Container.GZIP) {
      trailer.order(ByteOrder.LITTLE_ENDIAN);
      trailer.putInt((int) checksum.getValue()).putInt((int) deflater.getBytesRead());
    } else if (container == Container.ZLIB) {
      trailer.putInt((int) checksum.getValue());
    }
    return trailer.flip();
  }
}
