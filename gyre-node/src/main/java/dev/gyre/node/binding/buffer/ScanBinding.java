package dev.gyre.node.binding.buffer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.engine.Args;
import dev.gyre.engine.Exports;
import dev.gyre.node.runtime.Binding;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Compares, searches and validates bytes. */
public final class ScanBinding implements Binding {
  @Override
  public void define(Exports exports) {
    exports.function("compare", args -> compare(args.bytes(0), args.bytes(1)));
    exports.function("findByte", ScanBinding::findByte);
    exports.function("find", ScanBinding::find);
    exports.function("isUtf8", args -> isValid(UTF_8, args.bytes(0)));
    exports.function("isAscii", args -> isValid(US_ASCII, args.bytes(0)));
  }

  private static int compare(ByteBuffer a, ByteBuffer b) {
    int at = a.mismatch(b);
    if (at < 0) {
      return 0;
    }
    if (at == a.remaining() || at == b.remaining()) {
      return Integer.compare(a.remaining(), b.remaining());
    }
    return Integer.signum(Byte.compareUnsigned(a.get(a.position() + at), b.get(b.position() + at)));
  }

  /** (haystack, byte, from, step) */
  private static int findByte(Args args) {
    ByteBuffer haystack = args.bytes(0);
    int last = haystack.remaining() - 1;
    return next(haystack, (byte) args.int32(1), args.int32(2), last, args.int32(3));
  }

  /** (haystack, needle, from, step): the needle is not empty, and a negative step looks back. */
  private static int find(Args args) {
    ByteBuffer haystack = args.bytes(0);
    ByteBuffer needle = args.bytes(1);
    int step = args.int32(3);
    int length = needle.remaining();
    int last = haystack.remaining() - length;
    byte first = needle.get(needle.position());
    int at = next(haystack, first, args.int32(2), last, step);
    while (at >= 0 && haystack.slice(haystack.position() + at, length).mismatch(needle) >= 0) {
      at = next(haystack, first, at + step, last, step);
    }
    return at;
  }

  private static int next(ByteBuffer haystack, byte wanted, int from, int last, int step) {
    int base = haystack.position();
    for (int at = from; at >= 0 && at <= last; at += step) {
      if (haystack.get(base + at) == wanted) {
        return at;
      }
    }
    return -1;
  }

  private static boolean isValid(Charset charset, ByteBuffer bytes) {
    try {
      charset.newDecoder().decode(bytes);
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }
}
