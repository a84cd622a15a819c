package dev.gyre.node.binding.buffer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/**
 * The encodings of {@code Buffer}, in the order that {@code internal/buffer/encodings.js} numbers
 * them. None refuses its input, which is where they part from the JDK's.
 */
public enum Encoding {
  /** The text must be well formed: the JDK would write a lone surrogate as a question mark. */
  UTF8 {
    @Override
    byte[] encode(String text) {
      return text.getBytes(UTF_8);
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      String text = new String(bytes, start, end - start, UTF_8);
      if (text.indexOf(0xFFFD) < 0) {
        return text;
      }
      // The JDK gives one replacement for an encoded surrogate, Node one for each of its bytes.
      byte[] spoiled = Arrays.copyOfRange(bytes, start, end);
      for (int i = 0; i + 1 < spoiled.length; i++) {
        if (spoiled[i] == (byte) 0xED && (spoiled[i + 1] & 0xE0) == 0xA0) {
          spoiled[i] = (byte) 0xFF;
        }
      }
      return new String(spoiled, UTF_8);
    }

    @Override
    int cutPoint(byte[] encoded, int limit) {
      int cut = limit;
      while (cut > 0 && (encoded[cut] & 0xC0) == 0x80) {
        cut--;
      }
      return cut;
    }
  },

  /** Code units as they are, lone surrogates included. */
  UTF16LE {
    @Override
    byte[] encode(String text) {
      ByteBuffer bytes = ByteBuffer.allocate(text.length() * 2).order(ByteOrder.LITTLE_ENDIAN);
      bytes.asCharBuffer().put(text);
      return bytes.array();
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      return ByteBuffer.wrap(bytes, start, end - start)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asCharBuffer()
          .toString();
    }

    @Override
    int cutPoint(byte[] encoded, int limit) {
      return limit & ~1;
    }
  },

  LATIN1 {
    @Override
    byte[] encode(String text) {
      byte[] bytes = new byte[text.length()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) text.charAt(i);
      }
      return bytes;
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      return new String(bytes, start, end - start, ISO_8859_1);
    }
  },

  ASCII {
    @Override
    byte[] encode(String text) {
      return LATIN1.encode(text);
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      byte[] sevenBit = new byte[end - start];
      for (int i = 0; i < sevenBit.length; i++) {
        sevenBit[i] = (byte) (bytes[start + i] & 0x7F);
      }
      return new String(sevenBit, ISO_8859_1);
    }
  },

  /** Reads either alphabet up to the first {@code =}, and skips what is in neither. */
  BASE64 {
    @Override
    byte[] encode(String text) {
      byte[] digits = LATIN1.encode(text);
      int count = 0;
      for (int i = 0; i < digits.length && digits[i] != '='; i++) {
        byte digit = STANDARD_DIGITS[digits[i] & 0xFF];
        if (digit != 0) {
          digits[count++] = digit;
        }
      }
      return Base64.getDecoder().decode(Arrays.copyOf(digits, count % 4 == 1 ? count - 1 : count));
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      return Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, end));
    }
  },

  BASE64URL {
    @Override
    byte[] encode(String text) {
      return BASE64.encode(text);
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      return Base64.getUrlEncoder()
          .withoutPadding()
          .encodeToString(Arrays.copyOfRange(bytes, start, end));
    }
  },

  /** Reads up to the first pair that is not two digits. */
  HEX {
    @Override
    byte[] encode(String text) {
      byte[] bytes = new byte[text.length() / 2];
      for (int i = 0; i < bytes.length; i++) {
        int high = text.charAt(2 * i) & 0xFF;
        int low = text.charAt(2 * i + 1) & 0xFF;
        if (!HexFormat.isHexDigit(high) || !HexFormat.isHexDigit(low)) {
          return Arrays.copyOf(bytes, i);
        }
        bytes[i] = (byte) (HexFormat.fromHexDigit(high) << 4 | HexFormat.fromHexDigit(low));
      }
      return bytes;
    }

    @Override
    public String decode(byte[] bytes, int start, int end) {
      return HexFormat.of().formatHex(bytes, start, end);
    }
  };

  /** For each byte, the standard Base64 digit that it stands for, or 0. */
  private static final byte[] STANDARD_DIGITS = new byte[256];

  static {
    for (char c = '+'; c <= 'z'; c++) {
      if (Character.isLetterOrDigit(c) || c == '+' || c == '/') {
        STANDARD_DIGITS[c] = (byte) c;
      }
    }
    STANDARD_DIGITS['-'] = '+';
    STANDARD_DIGITS['_'] = '/';
  }

  abstract byte[] encode(String text);

  public abstract String decode(byte[] bytes, int start, int end);

  /** The last place up to {@code limit} where longer output can be cut without splitting a unit. */
  int cutPoint(byte[] encoded, int limit) {
    return limit;
  }
}
