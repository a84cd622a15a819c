package dev.gyre.loop.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A name is bytes to the kernel and text to Gyre: UTF-8, whatever the locale. So that every listed
 * file can be opened, a byte that is not UTF-8 travels as a lone surrogate, U+DC80 to U+DCFF.
 */
public final class FileNames {
  /** The order of the bytes, in which libuv lists a directory. */
  public static final Comparator<String> ORDER =
      (left, right) ->
          hasSurrogates(left) || hasSurrogates(right)
              ? Arrays.compareUnsigned(encode(left), encode(right))
              : left.compareTo(right);

  private static final int RAW_BYTE_BASE = 0xDC00;
  private static final char REPLACEMENT = '\uFFFD';

  private FileNames() {}

  public static byte[] encode(String name) {
    if (!hasSurrogates(name)) {
      return name.getBytes(UTF_8);
    }
    var bytes = new ByteArrayOutputStream();
    for (int point : name.codePoints().toArray()) {
      if (point >= RAW_BYTE_BASE + 0x80 && point <= RAW_BYTE_BASE + 0xFF) {
        bytes.write(point - RAW_BYTE_BASE);
      } else {
        boolean lone = Character.getType(point) == Character.SURROGATE;
        bytes.writeBytes(Character.toString(lone ? REPLACEMENT : point).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  public static String decode(byte[] name) {
    String text = new String(name, UTF_8);
    if (text.indexOf(REPLACEMENT) < 0) {
      return text;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(name);
    CharBuffer out = CharBuffer.allocate(name.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (RAW_BYTE_BASE + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  /** The name as Node shows it, with U+FFFD for what is not UTF-8. */
  public static String display(String name) {
    return hasSurrogates(name) ? new String(encode(name), UTF_8) : name;
  }

  private static boolean hasSurrogates(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (Character.isSurrogate(name.charAt(i))) {
        return true;
      }
    }
    return false;
  }
}
