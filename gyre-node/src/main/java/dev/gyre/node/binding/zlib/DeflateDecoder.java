package dev.gyre.node.binding.zlib;

import dev.gyre.engine.NodeError;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Inflates raw data, a zlib stream, or gzip members one after another. */
final class DeflateDecoder implements Codec {
  /** What zlib takes with the settings that the JDK gives it. */
  private static final int STATE_BYTES = 40 << 10;

  private final byte[] dictionary;
  private final int windowBits;
  private Container container;
  private Inflater inflater;
  private GzipFrame frame = new GzipFrame();

  /** {@code windowBits} is the most that a zlib header may ask for, or 0 for any. */
  DeflateDecoder(Container container, int windowBits, byte[] dictionary) {
    this.windowBits = windowBits;
    this.container = container;
    this.dictionary = dictionary;
    inflater = new Inflater(/* nowrap= */ container != Container.ZLIB);
    if (container == Container.RAW && dictionary.length > 0) {
      inflater.setDictionary(dictionary);
    }
  }

  @Override
  public void process(ByteBuffer input, ByteBuffer output, Flush flush) {
    if (container == Container.EITHER && input.hasRemaining()) {
      choose(input.get(input.position()));
    }
    if (container == Container.ZLIB && inflater.getBytesRead() == 0 && input.hasRemaining()) {
      checkWindow(Byte.toUnsignedInt(input.get(input.position())));
    }
    boolean ended = container == Container.GZIP ? gunzip(input, output) : inflate(input, output);
    if (flush == Flush.FINISH && !ended && output.hasRemaining()) {
      throw Codec.truncated();
    }
  }

  /** What is no zlib header is left for the inflater to refuse. */
  private void checkWindow(int first) {
    boolean isHeader = (first & 0x8f) == 8;
    if (isHeader && windowBits != 0 && (first >> 4) + 8 > windowBits) {
      throw Codec.corrupt("invalid window size");
    }
  }

  private void choose(byte first) {
    container = first == GzipFrame.FIRST_BYTE ? Container.GZIP : Container.ZLIB;
    if (container == Container.ZLIB) {
      inflater.end();
      inflater = new Inflater();
    }
  }

  /** Returns whether it stopped at the end of a member. */
  private boolean gunzip(ByteBuffer input, ByteBuffer output) {
    while (frame.readHeader(input)) {
      int start = output.position();
      boolean inflated = inflate(input, output);
      frame.noteData(output.slice(start, output.position() - start));
      if (!inflated || !frame.readTrailer(input)) {
        return false;
      }
      // Zeros are padding, as on a tape. Anything else must be another member.
      if (!input.hasRemaining() || input.get(input.position()) == 0) {
        return true;
      }
      frame = new GzipFrame();
      inflater.reset();
    }
    return false;
  }

  /** Returns whether the deflated data has ended. */
  private boolean inflate(ByteBuffer input, ByteBuffer output) {
    if (inflater.finished()) {
      return true;
    }
    try {
      inflater.setInput(input);
      inflater.inflate(output);
      if (inflater.needsDictionary()) {
        supplyDictionary();
        inflater.inflate(output);
      }
      return inflater.finished();
    } catch (DataFormatException e) {
      throw Codec.corrupt(String.valueOf(e.getMessage()));
    }
  }

  private void supplyDictionary() {
    if (dictionary.length == 0) {
      throw needsDictionary("Missing dictionary");
    }
    try {
      inflater.setDictionary(dictionary);
    } catch (IllegalArgumentException e) {
      throw needsDictionary("Bad dictionary");
    }
  }

  private static NodeError needsDictionary(String message) {
    return new NodeError("Z_NEED_DICT", message).with("errno", 2);
  }

  @Override
  public long heldBytes() {
    return STATE_BYTES;
  }

  @Override
  public void close() {
    inflater.end();
  }
}
