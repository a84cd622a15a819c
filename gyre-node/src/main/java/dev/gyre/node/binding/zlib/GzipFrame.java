package dev.gyre.node.binding.zlib;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * Reads and checks what surrounds one gzip member (RFC 1952), however the input is cut. The JDK's
 * reader cannot be used, since it blocks for more.
 */
final class GzipFrame {
  static final int FIRST_BYTE = 0x1f;

  private static final int MAGIC = 0x8b1f;
  private static final int DEFLATE = 8;
  private static final int RESERVED_FLAGS = 0xe0;

  /** In the order in which they come. A size of 0 is not fixed; a flag of 0 is always there. */
  private enum Field {
    MAGIC(2, 0),
    METHOD_AND_FLAGS(2, 0),
    TIME_AND_SYSTEM(6, 0),
    EXTRA_LENGTH(2, 4),
    EXTRA(0, 4),
    NAME(0, 8),
    COMMENT(0, 16),
    HEADER_CRC(2, 2),
    DATA_CRC(4, 0),
    DATA_LENGTH(4, 0),
    END(0, 0);

    final int size;
    final int flag;

    Field(int size, int flag) {
      this.size = size;
      this.flag = flag;
    }
  }

  private static final Field[] FIELDS = Field.values();

  private final CRC32 headerCrc = new CRC32();
  private final CRC32 dataCrc = new CRC32();
  private int index;
  private int flags;
  private int extraLength;
  private int dataLength;

  /** The bytes of the current field so far, and their little-endian value. */
  private int count;

  private long value;

  /** Returns whether the header is complete. */
  boolean readHeader(ByteBuffer input) {
    return readUpTo(Field.DATA_CRC, input);
  }

  void noteData(ByteBuffer data) {
    dataLength += data.remaining();
    dataCrc.update(data);
  }

  /** Returns whether the trailer is complete. */
  boolean readTrailer(ByteBuffer input) {
    return readUpTo(Field.END, input);
  }

  private boolean readUpTo(Field stop, ByteBuffer input) {
    while (FIELDS[index].compareTo(stop) < 0) {
      Field field = FIELDS[index];
      if ((field.flag & ~flags) != 0 || (field == Field.EXTRA && extraLength == 0)) {
        index++;
      } else if (input.hasRemaining()) {
        accept(field, Byte.toUnsignedInt(input.get()));
      } else {
        return false;
      }
    }
    return true;
  }

  private void accept(Field field, int b) {
    if (field.compareTo(Field.HEADER_CRC) < 0) {
      headerCrc.update(b);
    }
    value |= (long) b << (Byte.SIZE * count++);
    boolean complete =
        field == Field.EXTRA
            ? count == extraLength
            : field.size == 0 ? b == 0 : count == field.size;
    if (complete) {
      check(field, (int) value);
      index++;
      count = 0;
      value = 0;
    }
  }

  private void check(Field field, int read) {
    switch (field) {
      case MAGIC -> require(read == MAGIC, "incorrect header check");
      case METHOD_AND_FLAGS -> {
        flags = read >> Byte.SIZE;
        require((read & 0xff) == DEFLATE, "unknown compression method");
        require((flags & RESERVED_FLAGS) == 0, "unknown header flags set");
      }
      case EXTRA_LENGTH -> extraLength = read;
      case HEADER_CRC -> require(read == (headerCrc.getValue() & 0xffff), "header crc mismatch");
      case DATA_CRC -> require(read == (int) dataCrc.getValue(), "incorrect data check");
      case DATA_LENGTH -> require(read == dataLength, "incorrect length check");
      default -> {}
    }
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw Codec.corrupt(complaint);
    }
  }
}
